import { Client } from 'pg';
import type { Data } from '../support/harness';
import { finance, refusal, startDesk, type Desk } from './support';

let desk: Desk;
/** Forty cases of `gated`, newest first, each with a pending gate and a waiting job. */
const ids: string[] = [];
let gated: string;

beforeAll(async () => {
  // It polls once as it starts, so that every statement counted below is a query's.
  desk = await startDesk({ classifiers: [finance], pollMs: 3_600_000 });
  gated = await desk.deploy({ pay: {}, wait: {} });
  const api = desk.node.casegate.as({ id: 'ops', roles: ['operator', 'worker'] });
  for (let n = 0; n < 40; n++) {
    desk.node.clock.advance(1);
    ids.unshift((await api.startCase({ definition: gated, context: { order: { n, even: n % 2 === 0 } } })).id);
  }
  const { jobs } = await api.claimJobs({ worker: 'payer', capabilities: [`${gated}.pay`], max: 40 });
  const plannedAction = { actionType: 'Pay', description: 'Pay it' };
  await Promise.all(jobs.map(({ token }) => api.completeJob({ token, plannedAction })));
});

const finder = () => desk.node.as({ user: 'ann', groups: ['finance'] });

async function walk(field: string, args: string, select = 'id', inCase?: string) {
  const nodes: Data[] = [];
  for (let after = null, more = true; more;) {
    const list = `page: ${field}(${args}, after: $after) { edges { cursor node { ${select} } } pageInfo { hasNextPage endCursor } }`;
    const data = await finder().query(
      `query ($after: String) { ${inCase ? `case(id: "${inCase}") { ${list} }` : list} }`,
      { after },
    );
    const { edges, pageInfo } = (data.case ?? data).page;
    expect(pageInfo.endCursor).toBe(edges.at(-1).cursor);
    nodes.push(...edges.map(({ node }: Data) => node));
    ({ endCursor: after, hasNextPage: more } = pageInfo);
  }
  return nodes;
}

describe('statements', () => {
  const CASE = `id definition { name } parent { id } idle bindings { planItem { status } explanation { reason } }
    pendingGates { inputChanged ifApproved { patch } case { id } workItems { payload gate { id } } }
    workItems(first: 2) { totalCount nodes { payload } } events(first: 2) { nodes { type } }`;
  const GATE = 'id inputChanged ifRejected { patch } case { definition { name } } workItems { payload case { id } }';
  const ITEM = 'id payload allowedActions resolutionSchema case { context } gate { heldOutput case { id } }';

  test.each([
    ['cases', CASE],
    ['gates', GATE],
    ['workItems', ITEM],
    ['inbox', ITEM],
  ])('a page of 40 %s takes no more than a page of 2', async (field, selection) => {
    const spy = jest.spyOn(Client.prototype, 'query');
    async function count(first: number) {
      spy.mockClear();
      const data = await finder().query(`{ ${field}(first: ${first}) { totalCount nodes { ${selection} } } }`);
      expect(data[field].nodes).toHaveLength(first);
      // A new connection's own settings do not count.
      return spy.mock.calls.filter(([sql]: Data) => /SELECT/.test(sql.text ?? sql)).length;
    }
    try {
      const [few, many] = [await count(2), await count(40)];
      expect(few).toBeGreaterThan(2);
      // Reads that become ready together share a statement, so timing moves the count a little.
      expect(many).toBeLessThanOrEqual(few + 3);
    } finally {
      spy.mockRestore();
    }
  });
});

describe('paging', () => {
  test('cases come newest first, each once', async () => {
    expect((await walk('cases', 'first: 10')).map(({ id }) => id)).toEqual(ids);
  });

  test.each(['gates', 'workItems', 'inbox'])('%s of one instant come once each', async (field) => {
    expect((await walk(field, 'first: 7', 'caseId')).map(({ caseId }) => caseId).sort()).toEqual(ids.toSorted());
  });

  test("a case's events page in both directions", async () => {
    const { lastSequence } = await desk.api.case(ids[0], 'lastSequence');
    const all = Array.from({ length: lastSequence }, (_, i) => ({ sequence: i + 1 }));
    expect(await walk('events', 'first: 3', 'sequence', ids[0])).toEqual(all);
    expect(await walk('events', 'first: 3, newestFirst: true', 'sequence', ids[0])).toEqual(all.toReversed());
  });

  test('a case that starts between two pages moves nothing', async () => {
    const { cases } = await desk.api.query('{ cases(first: 2) { pageInfo { endCursor } } }');
    await desk.open({ work: {} });
    const next = await desk.api.query(
      `{ cases(first: 1, after: "${cases.pageInfo.endCursor}") { totalCount nodes { id } } }`,
    );
    expect(next.cases).toEqual({ totalCount: 41, nodes: [{ id: ids[2] }] });
  });

  test("a negative size, and a cursor that is not this list's, are refused", async () => {
    const { gates } = await desk.api.query('{ gates(first: 1) { pageInfo { endCursor } } }');
    for (const args of ['first: -1', 'after: "nonsense"', `after: "${gates.pageInfo.endCursor}"`])
      await expect(desk.api.query(`{ cases(${args}) { totalCount } }`)).rejects.toMatchObject(
        refusal('BAD_USER_INPUT'),
      );
  });
});

describe('filters', () => {
  async function matching(field: string, filter: string) {
    const { page } = await desk.api.query(`{ page: ${field}(filter: { ${filter} }) { totalCount nodes { id } } }`);
    expect(page.totalCount).toBe(page.nodes.length);
    return page.nodes.map(({ id }: Data) => id);
  }

  test('cases match every criterion given', async () => {
    const quiet = await desk.open({ never: { when: 'false' } }, { order: { even: true } });
    const ended = await desk.start(quiet.definition);
    await ended.cancel();
    expect(await matching('cases', 'idle: true')).toEqual([quiet.id]);
    expect(await matching('cases', 'status: [CANCELLED, COMPLETED]')).toEqual([ended.id]);
    expect(await matching('cases', 'hasPendingGate: true, status: null')).toEqual(ids);
    expect(await matching('cases', `definition: "${gated}", hasPendingGate: false`)).toEqual([]);
    expect(await matching('cases', `definition: "default/${quiet.definition}", idle: false`)).toEqual([ended.id]);
    expect(await matching('cases', `definition: "other/${gated}"`)).toEqual([]);
    expect(await matching('cases', `definition: "${gated}", contextContains: { order: { even: true } }`)).toEqual(
      ids.filter((_, i) => i % 2 === 1),
    );
  });

  test('gates and work items do too', async () => {
    const gateOf = async (id: string) => (await desk.api.case(id)).pendingGates[0];
    const [approved, claimed] = [await gateOf(ids[0]), await gateOf(ids[1])];
    const before = new Date(desk.node.clock()).toISOString();
    await finder().approve(approved.id);
    await finder().query(`mutation { claimWorkItem(id: "${claimed.workItems[0].id}") { id } }`);
    expect(await matching('gates', 'status: [APPROVED]')).toEqual([approved.id]);
    expect(await matching('gates', `caseId: "${ids[1]}", actionType: "PAY"`)).toEqual([claimed.id]);
    expect(await matching('gates', 'actionType: "refund"')).toEqual([]);
    expect(await matching('gates', `votedBy: "ann", votedAfter: "${before}"`)).toEqual([approved.id]);
    expect(await matching('gates', `votedBy: "ann", votedBefore: "${before}"`)).toEqual([]);
    expect(await matching('workItems', 'assignee: "ann", status: [ASSIGNED]')).toEqual([claimed.workItems[0].id]);
    expect(await matching('workItems', 'kind: GATE, candidateGroup: "finance", status: [PENDING]')).toHaveLength(38);
    expect(await matching('workItems', 'kind: TASK')).toEqual([]);
    expect(await matching('workItems', 'candidateGroup: "legal"')).toEqual([]);
  });
});
