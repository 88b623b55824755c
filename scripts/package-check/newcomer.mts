// Copied into a project that has installed the package and run `casegate init`: takes a gated case to its end.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { on, once } from 'node:events';
import { ApproveGateDocument, CaseChangedDocument, createClient, StartCaseDocument } from 'casegate/client';

setTimeout(() => assert.fail('The case did not end within two minutes.'), 120_000).unref();

const server = spawn('node_modules/.bin/casegate', ['serve', '--port', '0'], {
  env: { PATH: process.env.PATH },
  stdio: ['ignore', 'pipe', 'inherit'],
});
process.on('exit', () => server.kill());
const exited = once(server, 'exit');

async function address(): Promise<string> {
  for await (const [text] of on(server.stdout, 'data')) {
    const url = /listening on (\S+)/.exec(String(text))?.[1];
    if (url) return url;
  }
  assert.fail('The server printed no address.');
}

const origin = await Promise.race([address(), exited.then(() => '')]);
assert.ok(origin, 'The server ended before it listened.');

for (const page of [`${origin}/`, `${origin}/graphiql/`]) {
  const script = /<script[^>]* src="([^"]+)"/.exec(await (await fetch(page)).text())?.[1];
  assert.ok(script, `${page} has no script.`);
  const response = await fetch(new URL(script, page));
  assert.match(response.headers.get('content-type') ?? '', /javascript/);
  await response.arrayBuffer();
}

const client = createClient({ url: origin, user: 'manager', groups: ['managers'] });
const context = { claim: { amount: 900, purpose: 'Tickets' } };
const { startCase } = await client.request(StartCaseDocument, { input: { definition: 'expense', context } });
const approved = new Set<string>();
let status = startCase.status;
for await (const { caseChanged } of client.subscribe(CaseChangedDocument, { id: startCase.id })) {
  status = caseChanged.status;
  for (const { id } of caseChanged.pendingGates) {
    await client.request(ApproveGateDocument, { id });
    approved.add(id);
  }
}
client.close();
assert.deepEqual({ status, gates: approved.size }, { status: 'COMPLETED', gates: 1 });

server.kill();
assert.deepEqual(await exited, [0, null]);
console.log('The installed package served its pages and took a gated case to its end.');
