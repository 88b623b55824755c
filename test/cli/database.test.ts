import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runCli } from '../support/process';
import { folderWith, holdPort, newDatabase, openGate, refusal, serveIn, starterProject } from './support';

const UP_TO_DATE = { code: 0, stdout: 'The database is up to date.\n', stderr: '' };
const UNKNOWN_CASE = '00000000-0000-4000-8000-000000000000';

test('migrate creates the tables, and can be run again', async () => {
  const { env, query } = await newDatabase();
  expect(await runCli(['migrate'], { env })).toMatchObject(UP_TO_DATE);
  expect(await query("SELECT FROM pg_tables WHERE schemaname = 'casegate' AND tablename = 'gate'")).toHaveLength(1);
  expect(await runCli(['migrate'], { env })).toMatchObject(UP_TO_DATE);
});

test('migrate and audit export reach the embedded database, whether or not its server runs', async () => {
  const cwd = await starterProject();
  const env = { CASEGATE_AUDIT_KEY: 'key' };
  const server = await serveIn(cwd, { env, args: ['--data-dir', '.casegate'] });
  const { caseId } = await openGate(server);
  const { audit } = (await server.ask(`{ case(id: "${caseId}") { audit { events headHash } } }`)).case;

  expect(await runCli(['migrate'], { cwd })).toMatchObject(UP_TO_DATE);
  const { stdout } = await runCli(['audit', 'export', caseId], { cwd });
  writeFileSync(join(cwd, 'log'), stdout);
  expect((await runCli(['audit', 'verify', 'log'], { cwd, env })).stdout).toBe(
    `The log of case ${caseId} is intact: ${audit.events} events, ending in ${audit.headHash}.\n`,
  );

  await server.kill();
  expect(await runCli(['audit', 'export', caseId], { cwd })).toMatchObject({ code: 0, stdout });
});

test('audit export says when there is no such case, or no database', async () => {
  const { env } = await newDatabase();
  expect(await refusal(['audit', 'export', UNKNOWN_CASE], { env })).toMatch(/case|migrate/);
  await runCli(['migrate'], { env });
  for (const id of [UNKNOWN_CASE, 'nonsense']) expect(await refusal(['audit', 'export', id], { env })).toMatch(id);

  const cwd = folderWith();
  expect(await refusal(['audit', 'export', UNKNOWN_CASE], { cwd })).toMatch('There is no database in .casegate');
  expect(existsSync(join(cwd, '.casegate'))).toBe(false);
});

test.each([[['serve', '--port', '0']], [['migrate']], [['audit', 'export', UNKNOWN_CASE]]])(
  '%j names a database that cannot be reached, without its password',
  async (args) => {
    const { port, release } = await holdPort();
    const cwd = await starterProject();
    await release();
    const message = await refusal(args, { cwd, env: { DATABASE_URL: `postgres://u:hunter2@127.0.0.1:${port}/d` } });
    expect(message).toMatch(`127.0.0.1:${port}`);
    expect(message).not.toMatch('hunter2');
  },
);
