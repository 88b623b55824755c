import { once } from 'node:events';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { createDatabase } from '../support/database';
import { runCli, serve } from '../support/process';

const cleanups: (() => unknown)[] = [];
afterEach(async () => {
  for (const cleanup of cleanups.splice(0).reverse()) await cleanup();
});

export const definition = (name: string) =>
  `name: ${name}\nversion: 1.0.0\nspec:\n  capabilities: [{ name: work }]\n  bindings:\n    - name: work\n      capability: work\n`;
export const policy = (name: string) => `name: ${name}\nrules:\n  - reason: Check\n    candidateGroups: [checkers]\n`;

/** A folder outside the checkout, so that `casegate` is not installed in it. */
export function folderWith(files: Record<string, string | Buffer> = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'casegate cli-')));
  cleanups.push(() => rmSync(folder, { recursive: true, maxRetries: 10 }));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

export async function starterProject() {
  const cwd = folderWith();
  expect(await runCli(['init'], { cwd })).toMatchObject({ code: 0 });
  return cwd;
}

export async function newDatabase() {
  const database = await createDatabase();
  cleanups.push(() => database.drop());
  return { ...database, env: { DATABASE_URL: database.url } };
}

export async function serveIn(cwd: string, options: Parameters<typeof serve>[0]) {
  const server = await serve({ cwd, dirs: [], ...options });
  cleanups.push(() => server.kill());
  async function ask(query: string, headers = {}) {
    const response = await fetch(`${server.url}/graphql`, {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...headers },
      body: JSON.stringify({ query }),
    });
    const { data, errors } = await response.json();
    if (errors) throw new Error(errors[0].message);
    return data;
  }
  return { ...server, ask };
}

type Server = Awaited<ReturnType<typeof serveIn>>;

export async function until<T>(read: () => Promise<T> | T) {
  for (; ; await sleep(25)) {
    const value = await read();
    if (value) return value;
  }
}

/** Starts a case of the starter project, and waits for its gate. */
export async function openGate({ ask }: Server) {
  const context = '{ claim: { amount: 900, purpose: "Tickets" } }';
  const { startCase } = await ask(
    `mutation { startCase(input: { definition: "expense", context: ${context} }) { id } }`,
  );
  const gate = await until(
    async () => (await ask(`{ case(id: "${startCase.id}") { pendingGates { id } } }`)).case.pendingGates[0],
  );
  return { caseId: startCase.id, gateId: gate.id };
}

export function endOf({ ask }: Server, caseId: string) {
  return until(async () => {
    const found = (await ask(`{ case(id: "${caseId}") { status context } }`)).case;
    return found.status !== 'RUNNING' && found;
  });
}

export async function holdPort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  cleanups.push(() => server.close());
  return { port: (server.address() as AddressInfo).port, release: () => once(server.close(), 'close') };
}

/** The command must fail with one line and nothing else. Gives that line. */
export async function refusal(...args: Parameters<typeof runCli>) {
  const { code, stdout, stderr } = await runCli(...args);
  expect({ code, stdout, stderr }).toEqual({ code: 1, stdout: '', stderr: expect.stringMatching(/^.+\n$/) });
  return stderr.trim();
}
