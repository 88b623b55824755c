import { startNode, type Client, type TestNode } from '../support/harness';
import { AT_ONCE, fail, MINUTE, openCase, REINVOKED, SESSION, stoppedClock } from './support';

let node: TestNode;
let client: Client;
beforeAll(async () => {
  node = await startNode({ clock: stoppedClock() });
  client = node.as();
});

const scoring = (more = {}, context: object = { n: 1 }) =>
  openCase(client, { score: { ...REINVOKED, ...AT_ONCE, input: '{ n }', ...more } }, context);

test('the session exists from the firing commit, and later changes reach its RUNNING plan item', async () => {
  const open = await scoring();
  const item = await open.item('score');
  expect(item.status).toBe('RUNNING');
  expect(await open.session('score')).toMatchObject({ ...REINVOKED, status: 'QUEUED', invocations: 0, state: null });
  const first = await open.run('score', { risk: 1 });
  expect(await open.session('score')).toMatchObject({ id: first.sessionId, status: 'IDLE', executorName: 'remote' });
  await open.signal({ n: 2 });
  const second = await open.run('score', { risk: 2 });
  expect(second).toMatchObject({ input: { n: 2 }, sessionId: first.sessionId, attempt: 1 });
  expect(second.idempotencyKey).not.toBe(first.idempotencyKey);
  expect(await open.item('score')).toMatchObject({ id: item.id, status: 'RUNNING' });
  expect(await open.context()).toEqual({ n: 2, risk: 2 });
});

test('a run starts from the last state, else the last output, and null clears it', async () => {
  const open = await scoring();
  const results = [[{ a: 1 }, { state: [1] }], [{ b: 2 }], [], [{ c: 3 }, { state: null }], [null, { state: 0 }], []];
  const states: unknown[] = [];
  for (const [n, [output, more]] of results.entries()) {
    await open.signal({ n });
    if (n === 0) await open.run('score');
    states.push((await open.run('score', output, more ?? {})).state);
  }
  expect(states).toEqual([null, [1], { b: 2 }, { b: 2 }, null, 0]);
});

test('changes during a run lead to one more run, on the latest input', async () => {
  const open = await scoring();
  const job = await open.claim('score');
  for (const n of [2, 3, 4]) await open.signal({ n });
  expect(await open.claim('score')).toBeUndefined();
  await client.complete(job.token);
  expect((await open.run('score')).input).toEqual({ n: 4 });
  expect(await open.session('score')).toMatchObject({ status: 'IDLE', invocations: 2 });
});

test('a run on the same input is suppressed, unless the guard has been false in between', async () => {
  const open = await scoring({ when: '.level > 0' }, { n: 1, level: 1 });
  const job = await open.claim('score');
  await open.signal({ n: 2 });
  await open.signal({ n: 1 });
  await client.complete(job.token);
  await open.signal({ level: 2 });
  expect(await open.claim('score')).toBeUndefined();
  await open.signal({ level: 0 });
  await open.signal({ level: 1 });
  expect((await open.run('score')).input).toEqual({ n: 1 });
  expect(await open.claim('score')).toBeUndefined();
});

test('scopeActivated starts the session with its scope, and the guard applies to every run', async () => {
  const open = await scoring({ on: { scopeActivated: {} }, when: '.on' });
  expect(await open.session('score')).toMatchObject({ status: 'IDLE', invocations: 0 });
  await open.signal({ on: true });
  const job = await open.claim('score');
  await open.signal({ n: 2 });
  await open.signal({ on: false });
  await client.complete(job.token);
  expect(await open.claim('score')).toBeUndefined();
  await open.signal({ on: true });
  expect((await open.claim('score')).input).toEqual({ n: 2 });
});

test('done completes the session and its plan item, and drops the changes that waited', async () => {
  const open = await scoring();
  const job = await open.claim('score');
  await open.signal({ n: 2 });
  await client.complete(job.token, { risk: 9 }, { done: true });
  await open.signal({ n: 3 });
  expect(await open.session('score')).toMatchObject({ status: 'COMPLETED', state: { risk: 9 }, invocations: 1 });
  expect([(await open.item('score')).status, await open.claim('score')]).toEqual(['COMPLETED', undefined]);
});

test('changes while suspended become one run on resuming', async () => {
  const open = await scoring();
  await open.run('score');
  await open.suspend();
  for (const n of [2, 3]) await open.signal({ n });
  expect(await open.claim('score')).toBeUndefined();
  await open.resume();
  expect((await open.run('score')).input).toEqual({ n: 3 });
  expect(await open.claim('score')).toBeUndefined();
});

test('before its first result a session is rerouted, and after it a decline is an error of the same worker', async () => {
  const open = await scoring();
  const job = await open.claim('score', { worker: 'first' });
  await open.claim('score', { worker: 'second' });
  await fail(client, job.token, 'DECLINED');
  expect(await open.claim('score', { worker: 'first' })).toBeUndefined();
  await client.complete((await open.claim('score', { worker: 'second' })).token, null, { state: 'kept' });

  await open.signal({ n: 2 });
  for (const [index, kind] of ['DECLINED', 'FAILED', 'ERROR'].entries()) {
    expect(await open.claim('score', { worker: 'first' })).toBeUndefined();
    const run = await open.claim('score', { worker: 'second' });
    expect(run.attempt).toBe(index + 1);
    await fail(client, run.token, kind);
  }
  expect(await open.read('status sessions { status fault { code } }')).toEqual({
    status: 'RUNNING',
    sessions: [{ status: 'FAULTED', fault: { code: 'RETRIES_EXHAUSTED' } }],
  });
  await open.retry('score');
  expect(await open.claim('score', { worker: 'first' })).toMatchObject({ state: 'kept', input: { n: 2 } });
});

test('a session whose worker is unseen for five minutes is routed anew, with its state', async () => {
  const open = await scoring();
  await open.run('score', null, { state: 7 });
  await open.signal({ n: 2 });
  node.clock.advance(5 * MINUTE - 1);
  expect(await open.claim('score', { worker: 'heir' })).toBeUndefined();
  node.clock.advance(1);
  const job = await open.claim('score', { worker: 'heir' });
  expect(job.state).toBe(7);
  await client.complete(job.token);
  await open.signal({ n: 3 });
  expect(await open.claim('score')).toBeUndefined();
  expect((await open.session('score')).executorName).toBe('heir');
});

test('sessionChanged gives a session as it is, then its changes, and completes with the case', async () => {
  const open = await openCase(client, { score: { ...REINVOKED, input: '.n' }, other: REINVOKED });
  const feed = client.subscribe(`subscription { sessionChanged(caseId: "${open.id}", binding: "score") {
    revision ${SESSION} } }`);
  const next = async () => (await feed.next()).sessionChanged;
  expect(await next()).toMatchObject({ status: 'QUEUED' });
  const job = await open.claim('score');
  expect(await next()).toMatchObject({ status: 'RUNNING' });
  await open.run('other');
  await client.complete(job.token, null, { state: 5 });
  expect(await next()).toMatchObject({ status: 'IDLE', state: 5, invocations: 1 });
  await open.cancel();
  expect(await feed.rest()).toMatchObject([{ sessionChanged: { status: 'TERMINATED', state: 5 } }]);
  const revisions = feed.messages.map(({ sessionChanged }) => sessionChanged.revision);
  expect(revisions).toEqual([...new Set(revisions)].sort((a, b) => a - b));
});
