import { startNode, type Client } from '../support/harness';
import { deploy, emit, fail, openCase, PERSISTENT, REINVOKED, type OpenCase } from './support';

let client: Client;
beforeAll(async () => {
  client = (await startNode()).as();
});

const IN_COMPOUND = { lifecycleScope: 'COMPOUND' };
const phase = (scopedBindings, more = {}) => ({ compounds: [{ name: 'phase', scopedBindings, ...more }] });
const statusOf = async (open: OpenCase) => (await open.read('compounds { status }')).compounds[0].status;

test('a compound holds its bindings back until its entry condition holds, and outlasts that condition', async () => {
  const open = await openCase(client, { a: {} }, {}, phase({ a: 'PARTICIPANT' }, { entryCondition: '.go' }));
  expect([await statusOf(open), await open.item('a'), await open.context()]).toEqual(['PENDING', null, {}]);
  expect((await open.signal({ go: true })).context._compounds).toEqual({ phase: 'RUNNING' });
  await open.signal({ go: false });
  await open.run('a');
  expect([await statusOf(open), (await open.context())._compounds]).toEqual(['COMPLETED', { phase: 'COMPLETED' }]);
  await open.signal({ go: true });
  expect(await statusOf(open)).toBe('COMPLETED');
});

test.each([
  ['all', 3],
  ['firstWins', 1],
  [2, 2],
])('completionSemantics %s takes %i participants, and cancels the rest', async (completionSemantics, needed) => {
  const members = { a: 'PARTICIPANT', b: 'PARTICIPANT', c: 'PARTICIPANT', early: 'COMPANION', late: 'COMPANION' };
  const bindings = { a: {}, b: {}, c: {}, early: {}, late: {} };
  const open = await openCase(client, bindings, {}, phase(members, { completionSemantics }));
  await open.run('early');
  for (const name of ['a', 'b', 'c'].slice(0, needed)) {
    expect(await statusOf(open)).toBe('RUNNING');
    await open.run(name);
  }
  expect(await statusOf(open)).toBe('COMPLETED');
  const cancelled = (await open.events('PLAN_ITEM_CANCELLED')).map(({ binding }) => binding);
  expect(cancelled).toEqual([...['a', 'b', 'c'].slice(needed), 'late']);
});

test('a faulted participant does not count until it is retried and completes', async () => {
  const open = await openCase(client, { a: {} }, {}, phase({ a: 'PARTICIPANT' }));
  await fail(client, (await open.claim('a')).token, 'DECLINED');
  expect([(await open.item('a')).status, await statusOf(open)]).toEqual(['FAULTED', 'RUNNING']);
  await open.retry('a');
  await open.run('a');
  expect(await statusOf(open)).toBe('COMPLETED');
});

test('with only companions it ends on its exit condition, which terminates sessions and refuses late output', async () => {
  const open = await openCase(
    client,
    { once: {}, score: { ...REINVOKED, ...IN_COMPOUND }, watch: { ...PERSISTENT, ...IN_COMPOUND } },
    {},
    phase({ once: 'COMPANION', score: 'COMPANION', watch: 'COMPANION' }, { exitCondition: '.stop' }),
  );
  await open.run('once');
  const [score, watch] = [await open.claim('score'), await open.claim('watch')];
  expect(await statusOf(open)).toBe('RUNNING');
  await open.signal({ stop: true });
  expect((await open.read('sessions { status mailboxDepth }')).sessions).toEqual([
    { status: 'TERMINATED', mailboxDepth: 0 },
    { status: 'TERMINATED', mailboxDepth: 0 },
  ]);
  await expect(client.complete(score.token, { late: 1 })).rejects.toMatchObject({ code: 'LEASE_LOST' });
  await expect(emit(client, watch.token, { output: { late: 1 } })).rejects.toMatchObject({ code: 'LEASE_LOST' });
  expect(await open.context()).toEqual({ stop: true, _compounds: { phase: 'COMPLETED' } });
});

test('a participating session holds its compound open until it is done, and the next phase and a goal follow', async () => {
  const compounds = [
    { name: 'second', entryCondition: '._compounds.first == "COMPLETED"', scopedBindings: { b: 'PARTICIPANT' } },
    { name: 'first', scopedBindings: { a: 'PARTICIPANT' } },
  ];
  const completion = { doneWhen: '._compounds.second == "COMPLETED"' };
  const bindings = { a: { ...REINVOKED, ...IN_COMPOUND, input: '.n' }, b: {} };
  const open = await openCase(client, bindings, { n: 1 }, { compounds, completion });
  await open.run('a');
  expect((await open.signal({ n: 2 })).context._compounds).toEqual({ first: 'RUNNING' });
  await open.run('a', null, { done: true });
  await open.run('b');
  expect(await open.read('status')).toEqual({ status: 'COMPLETED' });
});

test('a repeatable compound starts again once its entry has been false, with fresh items and sessions', async () => {
  const open = await openCase(
    client,
    { a: {}, score: { ...REINVOKED, ...IN_COMPOUND, on: { scopeActivated: {} }, input: '.n' } },
    { go: true, n: 1 },
    phase({ a: 'PARTICIPANT', score: 'COMPANION' }, { entryCondition: '.go', repeatable: true }),
  );
  const first = await open.run('score', null, { state: { total: 1 } });
  await open.run('a');
  await open.signal({ other: 1 });
  expect(await statusOf(open)).toBe('COMPLETED');

  await open.suspend();
  await open.signal({ go: false });
  await open.signal({ go: true });
  expect(await statusOf(open)).toBe('COMPLETED');
  await open.resume();
  expect([await statusOf(open), (await open.item('a')).status]).toEqual(['RUNNING', 'PENDING']);
  const second = await open.claim('score');
  expect(second).toMatchObject({ input: 1, state: null });
  expect(second.sessionId).not.toBe(first.sessionId);
  expect(second.idempotencyKey).not.toBe(first.idempotencyKey);
});

test('ending the case ends its sessions and compounds first', async () => {
  const open = await openCase(client, { a: {}, watch: PERSISTENT }, {}, phase({ a: 'PARTICIPANT' }));
  await open.cancel();
  const events = await open.events();
  expect(events.slice(-6).map(({ type, data }) => [type, data.status].join(' ').trim())).toEqual([
    'PLAN_ITEM_CANCELLED',
    'SESSION_ENDED TERMINATED',
    'PLAN_ITEM_CANCELLED',
    'COMPOUND_ENDED CANCELLED',
    'CONTEXT_CHANGED',
    'CASE_CANCELLED',
  ]);
  expect(await statusOf(open)).toBe('CANCELLED');
});

test.each([
  [{ executionMode: 'REINVOKED' }, 'needs a scope'],
  [{ ...PERSISTENT, humanTask: { title: 'Look' } }, 'needs a capability'],
  [{ ...REINVOKED, ...IN_COMPOUND }, 'needs a compound'],
  [{ ...REINVOKED, participation: 'PARTICIPANT' }, 'Make it a COMPANION'],
  [{ ...PERSISTENT, executionPolicy: { timeoutMs: 5 } }, 'Remove timeoutMs'],
  [{ on: { scopeActivated: {} } }, 'scopeActivated needs a scope'],
])('%j is refused at deployment', async (binding, reason) => {
  await expect(deploy(client, { a: binding })).rejects.toMatchObject({
    code: 'INVALID_DEFINITION',
    diagnostics: [{ message: expect.stringContaining(reason) }],
  });
});
