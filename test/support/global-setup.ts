import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startEmbedded, type EmbeddedDatabase } from '../../src/store/embedded';

declare global {
  var testPostgres: { folder: string; database: EmbeddedDatabase } | undefined;
}

/** One PostgreSQL for the whole run, unless TEST_DATABASE_URL names one whose user may create databases. */
export default async function setup() {
  if (process.env.TEST_DATABASE_URL && !globalThis.testPostgres) return;
  const folder = await mkdtemp(join(tmpdir(), 'casegate-test-'));
  const database = await startEmbedded(folder);
  globalThis.testPostgres = { folder, database };
  process.env.TEST_DATABASE_URL = database.url;
}
