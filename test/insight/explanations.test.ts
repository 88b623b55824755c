import {
  APPROVER,
  deploy,
  fail,
  GATE_PAYMENTS,
  MINUTE,
  openCase,
  PAY,
  PERSISTENT,
  REINVOKED,
  stoppedClock,
} from '../sessions/support';
import { startNode, type Client, type TestNode } from '../support/harness';

let node: TestNode;
let client: Client;
beforeAll(async () => {
  node = await startNode({ clock: stoppedClock(), policies: [GATE_PAYMENTS] });
  client = node.as();
});

const inMs = (ms: number) => new Date(node.clock() + ms).toISOString();

async function explained(binding: object, context = {}, spec = {}) {
  const open = await openCase(client, { a: binding }, context, spec);
  const says = async (reason: string, words: string) =>
    expect(await open.explain('a')).toMatchObject({ reason, summary: expect.stringContaining(words) });
  return { ...open, says };
}

test('a guard is shown clause by clause, with the values that it read', async () => {
  const open = await explained(
    { when: '.order.total / .parts > 10 and .approved' },
    { order: { total: 50 }, parts: 2 },
  );
  await open.says('GUARD_FALSE', '`.approved`');
  expect((await open.explain('a')).clauses).toEqual([
    { expression: '.order.total / .parts > 10', holds: true, values: { '.order.total': 50, '.parts': 2 } },
    { expression: '.approved', holds: false, values: { '.approved': null } },
  ]);
  await open.signal({ parts: 0 });
  await open.says('GUARD_FAILED', 'divided');
});

test('a job is explained at each stage of its life', async () => {
  const open = await explained({});
  await open.says('AWAITING_WORKER', 'none has been seen');
  const seenAt = inMs(0);
  const { token } = await open.claim('a');
  await open.says('RUNNING', '"remote" is working on it');
  await fail(client, token);
  await open.says('AWAITING_RETRY', inMs(1000));
  node.clock.advance(1000);
  await open.says('AWAITING_WORKER', 'until "remote"');
  node.clock.advance(2 * MINUTE);
  await open.says('AWAITING_WORKER', `was seen at ${seenAt}`);
  expect((await client.query('{ workers { name capabilities lastSeenAt } }')).workers).toEqual([
    { name: 'remote', capabilities: [`${open.name}-a`], lastSeenAt: seenAt },
  ]);
  const { gateId } = await open.run('a', {}, { plannedAction: PAY });
  await open.says('AWAITING_GATE', '1 from finance');
  await node.as(APPROVER).approve(gateId);
  await open.says('ALREADY_COMPLETED', 'not repeatable');
  await open.suspend();
  await open.says('CASE_NOT_RUNNING', 'resumed');
  await open.cancel();
  await open.says('CASE_NOT_RUNNING', 'CANCELLED');
});

test('a wait for a compound, a person or a child names it', async () => {
  const compounds = [{ name: 'phase', entryCondition: '.go', scopedBindings: { a: 'PARTICIPANT' } }];
  const open = await explained({ humanTask: { title: 'Call', candidateGroups: ['desk'] } }, {}, { compounds });
  await open.says('COMPOUND_NOT_RUNNING', '"phase", which starts when `.go` holds');
  await open.signal({ go: true });
  await open.says('AWAITING_TASK', '"Call" waits for desk');
  const parent = await explained({ subCase: { name: await deploy(client, { work: {} }) } });
  await parent.says('AWAITING_SUB_CASE', (await parent.events('BINDING_FIRED'))[0].data.childCaseId);
});

test('a binding that has run says what would fire it again', async () => {
  const open = await explained({ repeatable: true, input: '.n' }, {}, { maxChainDepth: 1 });
  await open.run('a');
  await open.says('INPUT_UNCHANGED', 'when its input changes');
  await open.signal({ n: 1 });
  await fail(client, (await open.claim('a')).token, 'FAILED');
  await open.says('INPUT_UNCHANGED', 'REROUTES_EXHAUSTED. It fires again on retryBinding');
  await open.retry('a');
  await open.run('a', { n: 2 });
  await open.says('OSCILLATING', 'call retryBinding');
});

test('a spent schedule does not promise to run on new input', async () => {
  const open = await explained({ on: { schedule: { after: 'PT1M' } }, input: '.n' });
  await open.says('AWAITING_SCHEDULE', inMs(MINUTE));
  node.clock.advance(MINUTE);
  await fail(client, (await open.claim('a', { waitMs: 10_000 })).token, 'FAILED');
  await open.signal({ n: 1 });
  await open.says('INPUT_UNCHANGED', 'no further tick. It faulted with REROUTES_EXHAUSTED');
});

test('a remote worker of the wrong kind is named with its binding', async () => {
  const open = await explained(PERSISTENT);
  await open.claim('a', { worker: 'plain', executionModes: ['TRANSIENT'] });
  await open.says(
    'AWAITING_WORKER',
    `"plain" offers \`${open.name}-a\`, but is the wrong kind for the PERSISTENT binding "a"`,
  );
});

test('a session that waits for its own worker says when another can take over', async () => {
  const open = await explained(REINVOKED);
  await open.run('a');
  await open.signal({ n: 1 });
  node.clock.advance(2 * MINUTE);
  await open.claim('a', { worker: 'heir' });
  await open.says('AWAITING_WORKER', `or from ${inMs(3 * MINUTE)}`);
});

test('idle cases can be listed, and bindings say what they read and write', async () => {
  const name = await deploy(client, { a: { when: '.go', input: '{ n }', producedKeys: ['x'] }, b: { when: '.go' } });
  const [idle, busy] = [await client.start(name), await client.start(name, { go: true })];
  const list = (flag: boolean) => `cases(filter: { definition: "${name}", idle: ${flag} }) { nodes { id idle } }`;
  const bindings = `caseDefinition(name: "${name}") { bindings { reads writes } }`;
  expect(await client.query(`{ idle: ${list(true)} busy: ${list(false)} ${bindings} }`)).toEqual({
    idle: { nodes: [{ id: idle.id, idle: true }] },
    busy: { nodes: [{ id: busy.id, idle: false }] },
    caseDefinition: {
      bindings: [
        { reads: ['go', 'n'], writes: ['x'] },
        { reads: null, writes: null },
      ],
    },
  });
});
