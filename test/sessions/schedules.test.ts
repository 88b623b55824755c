import { eventually, startNode, type Client, type TestNode } from '../support/harness';
import {
  fail,
  HOUR,
  MINUTE,
  openCase,
  PERSISTENT,
  readMailbox,
  REINVOKED,
  stoppedClock,
  type OpenCase,
} from './support';

let node: TestNode;
let client: Client;
beforeAll(async () => {
  node = await startNode({ clock: stoppedClock('2030-03-30T00:00:00Z') });
  client = node.as();
});

const HOURLY = { every: 'PT1H' };
const scheduled = (schedule: object, more = {}, context = {}, spec = {}) =>
  openCase(client, { tick: { on: { schedule }, input: '{}', ...more } }, context, spec);

/** Any command first does what has fallen due, so after an empty signal nothing more is on its way. */
async function pass(open: OpenCase, ms: number) {
  node.clock.advance(ms);
  await open.signal({});
  return (await open.events('BINDING_FIRED')).length;
}

const nextTick = async (open: OpenCase) => /\d{4}\S+Z/.exec((await open.explain('tick')).summary)?.[0];

test('cron follows its time zone across a change of the clocks', async () => {
  const open = await scheduled({ cron: '0 9 * * *', timezone: 'Europe/Paris' });
  expect(await nextTick(open)).toBe('2030-03-30T08:00:00.000Z');
  expect([await pass(open, 8 * HOUR - 1), await pass(open, 1)]).toEqual([0, 1]);
  await open.run('tick');
  expect(await nextTick(open)).toBe('2030-03-31T07:00:00.000Z');
  expect([await pass(open, 23 * HOUR - 1), await pass(open, 1)]).toEqual([1, 2]);
});

test('cron with six fields counts seconds', async () => {
  const open = await scheduled({ cron: '*/20 * * * * *' });
  expect([await pass(open, 19_999), await pass(open, 1)]).toEqual([0, 1]);
});

test('every ticks with no arming, and skips a tick while the plan item is active', async () => {
  const open = await scheduled(HOURLY);
  expect(await open.read('idle')).toEqual({ idle: false });
  expect([await pass(open, HOUR - 1), await pass(open, 1), await pass(open, HOUR)]).toEqual([0, 1, 1]);
  await open.run('tick');
  expect([await pass(open, HOUR - 1), await pass(open, 1)]).toEqual([1, 2]);
  await fail(client, (await open.claim('tick')).token, 'DECLINED');
  expect(await pass(open, HOUR)).toBe(3);
});

test('a schedule counts from when its guard begins to hold', async () => {
  const open = await scheduled({ after: 'PT1H' }, { when: '.late' });
  expect([await pass(open, 2 * HOUR), await open.read('idle')]).toEqual([0, { idle: true }]);
  await open.signal({ late: true });
  await pass(open, 59 * MINUTE);
  await open.signal({ late: false });
  await open.signal({ late: true });
  expect([await pass(open, 59 * MINUTE), await pass(open, MINUTE)]).toEqual([0, 1]);
});

test.each([
  [false, 1],
  [true, 2],
])('after ticks once, and again after a reset only if repeatable (%s)', async (repeatable, ticks) => {
  const open = await scheduled({ after: 'PT1H' }, { when: '.late', repeatable }, { late: true });
  await pass(open, HOUR);
  await open.run('tick');
  expect([await pass(open, 5 * HOUR), await open.read('idle')]).toEqual([1, { idle: true }]);
  await open.signal({ late: false });
  await open.signal({ late: true });
  expect(await pass(open, HOUR)).toBe(ticks);
});

test('ticks missed while suspended become one, and the rhythm stays', async () => {
  const open = await scheduled(HOURLY);
  await open.suspend();
  expect(await pass(open, 5.5 * HOUR)).toBe(0);
  await open.resume();
  await open.run('tick');
  expect([await pass(open, HOUR / 2 - 1), await pass(open, 1)]).toEqual([1, 2]);
});

test('ticks missed while no node ran become one, with no call to bring it on', async () => {
  const open = await scheduled(HOURLY);
  await node.close();
  node.clock.advance(5 * HOUR);
  await node.restart();
  await eventually(() => open.item('tick'));
  await open.run('tick');
  expect(await pass(open, 0)).toBe(1);
});

test('a schedule in a compound counts only while that runs', async () => {
  const phase = { name: 'phase', entryCondition: '.go', exitCondition: '.stop', scopedBindings: { tick: 'COMPANION' } };
  const open = await scheduled(HOURLY, {}, {}, { compounds: [phase] });
  expect(await pass(open, 2 * HOUR)).toBe(0);
  await open.signal({ go: true });
  expect(await pass(open, HOUR)).toBe(1);
  expect((await open.signal({ stop: true })).idle).toBe(true);
});

test('ticks reach a live REINVOKED session on unchanged input, and those during a run become one', async () => {
  const open = await scheduled(HOURLY, REINVOKED);
  await pass(open, HOUR);
  const first = await open.run('tick', null, { state: 1 });
  for (let hour = 0; hour < 3; hour++) expect(await pass(open, HOUR)).toBe(1);
  expect(await open.run('tick')).toMatchObject({ sessionId: first.sessionId, state: 1 });
  await open.run('tick');
  expect(await open.session('tick')).toMatchObject({ status: 'IDLE', invocations: 3 });
});

test('a tick that waited for a run is dropped when the guard stops holding', async () => {
  const open = await scheduled(HOURLY, { ...REINVOKED, when: '.on' }, { on: true });
  await pass(open, HOUR);
  await pass(open, HOUR);
  await open.signal({ on: false });
  await open.run('tick');
  await open.signal({ on: true });
  expect(await open.claim('tick')).toBeUndefined();
});

test('each tick is a message to a live PERSISTENT session, until it returns', async () => {
  const open = await scheduled(HOURLY, PERSISTENT);
  for (let hour = 0; hour < 3; hour++) await pass(open, HOUR);
  const { token } = await open.claim('tick');
  expect(await readMailbox(client, token)).toHaveLength(3);
  await client.complete(token);
  expect([await pass(open, HOUR), await open.read('idle')]).toEqual([1, { idle: true }]);
});
