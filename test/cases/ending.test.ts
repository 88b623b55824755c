import { refusal, startDesk, statusOf, type Desk } from './support';

let desk: Desk;
beforeAll(async () => void (desk = await startDesk()));

const idle = { never: { when: 'false' } };
const goals = ['a', 'b', 'c'].map((name) => ({ name, condition: `.${name}` }));

describe('completion', () => {
  test('a milestone stays reached, and a goal counts only while it holds', async () => {
    const spec = { goals, milestones: goals, completion: { success: { allOf: ['a', { anyOf: ['b', 'c'] }] } } };
    const it = await desk.open(idle, { a: true }, spec);
    expect((await it.signal({ a: false, c: true })).status).toBe('RUNNING');
    const markers = await it.read('goals { reachedAt } milestones { reachedAt }');
    expect([markers.goals[0].reachedAt, markers.milestones[0].reachedAt]).toEqual([null, expect.any(String)]);
    expect(await it.signal({ a: true })).toMatchObject({ status: 'COMPLETED', outcome: 'success', idle: false });
  });

  test.each([
    [{ a: true, b: true, c: true }, 'FAULTED', 'failure'],
    [{ b: true, c: true }, 'CANCELLED', 'withdrawn'],
    [{ c: true }, 'COMPLETED', 'success'],
  ])('the first kind that %j satisfies ends the case as %s', async (context, status, outcome) => {
    const completion = {
      failure: { anyOf: ['a'] },
      withdrawn: { status: 'CANCELLED', anyOf: ['b'] },
      success: { anyOf: ['c'] },
    };
    const { started } = await desk.open({ work: {} }, context, { goals, completion });
    expect(started).toMatchObject({ status, outcome, bindings: [{ planItem: null }] });
  });

  test('ending a case cancels its jobs first, and later writes are refused', async () => {
    const it = await desk.open({ taken: {}, waiting: {} }, {}, { completion: { doneWhen: '.done' } });
    const job = await it.claim('taken');
    await it.signal({ done: true });
    const types = (await it.events()).map(({ type }) => type);
    expect(types.slice(-3)).toEqual(['PLAN_ITEM_CANCELLED', 'PLAN_ITEM_CANCELLED', 'CASE_COMPLETED']);
    await expect(desk.api.complete(job.token, { late: 1 })).rejects.toMatchObject(refusal('LEASE_LOST'));
    expect(await it.claim('waiting', { waitMs: 0 })).toBeUndefined();
    for (const write of [() => it.signal({ n: 1 }), it.suspend, it.resume, it.cancel, () => it.retry('taken')])
      await expect(write()).rejects.toMatchObject(refusal('CASE_CLOSED', 'COMPLETED'));
    expect(await it.events()).toHaveLength(types.length);
  });

  test('cancelling keeps the reason and who gave it', async () => {
    const it = await desk.open({ work: {} });
    await it.suspend();
    expect(await it.cancel('Duplicate')).toMatchObject({ status: 'CANCELLED', outcome: 'Duplicate' });
    expect((await it.events()).at(-1)).toMatchObject({ type: 'CASE_CANCELLED', actor: { id: 'local', kind: 'USER' } });
  });
});

describe('a suspended case', () => {
  test('records results and signals, and neither fires nor hands out jobs until it resumes', async () => {
    const it = await desk.open({ taken: {}, waiting: {}, next: { when: '.n and .m' } });
    const job = await it.claim('taken');
    await it.suspend();
    await desk.api.complete(job.token, { n: 1 });
    const held = await it.signal({ m: 1 });
    expect(held).toMatchObject({ status: 'SUSPENDED', idle: false, context: { n: 1, m: 1 } });
    expect(statusOf(held, 'next')).toBe(null);
    expect(await it.claim('waiting', { waitMs: 0 })).toBeUndefined();

    const waiting = it.claim('waiting');
    expect(statusOf(await it.resume(), 'next')).toBe('PENDING');
    expect(await waiting).toMatchObject({ binding: 'waiting' });
  });

  test.each([{ doneWhen: '.a' }, { success: { allOf: ['a'] } }])('meets %j only as it resumes', async (completion) => {
    const it = await desk.open(idle, {}, { goals, completion });
    await it.suspend();
    expect((await it.signal({ a: true })).status).toBe('SUSPENDED');
    expect((await it.resume()).status).toBe('COMPLETED');
  });

  test('is unchanged by suspending it again, as a running one is by resuming it', async () => {
    const it = await desk.open(idle);
    expect(await it.resume()).toEqual(it.started);
    expect(await it.suspend()).toEqual(await it.suspend());
  });
});
