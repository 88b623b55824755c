import { MigrationExecutor, type QueryRunner } from 'typeorm';
import { CasegateError } from '../common/errors';
import { openDataSource } from './data-source';
import { rethrow } from './failures';

/** Applies the migrations that the database lacks, and gives their names. Any number of nodes may call it at once. */
export async function migrate(databaseUrl: string): Promise<string[]> {
  const source = await openDataSource(databaseUrl, { max: 1 });
  try {
    // One transaction: a node that dies midway leaves nothing behind, and the lock works through a pooler.
    return await source.transaction(async ({ queryRunner }) => {
      const runner = queryRunner as QueryRunner;
      await runner.query("SELECT pg_advisory_xact_lock(hashtext('casegate.migrate'))");
      await requireUtf8(runner);
      // Asked first, because even IF NOT EXISTS needs the right to create schemas.
      if (!(await runner.hasSchema('casegate'))) await runner.createSchema('casegate');
      const executor = new MigrationExecutor(source, runner);
      const known = source.migrations.map(({ name }) => name);
      const unknown = (await executor.getExecutedMigrations()).find(({ name }) => !known.includes(name));
      if (unknown) {
        throw new CasegateError(
          'INVALID_STATE',
          `The database has the migration ${unknown.name} of a newer Casegate; upgrade this one.`,
        );
      }
      return (await executor.executePendingMigrations()).map(({ name }) => name);
    });
  } catch (error) {
    return rethrow(error);
  } finally {
    await source.destroy();
  }
}

async function requireUtf8(runner: QueryRunner): Promise<void> {
  const [{ server_encoding: encoding }] = (await runner.query('SHOW server_encoding')) as [{ server_encoding: string }];
  if (encoding === 'UTF8') return;
  throw new CasegateError('INVALID_STATE', `The database's encoding is ${encoding}; create one with ENCODING 'UTF8'.`);
}
