import { asked, HOUR_MS, PROPOSAL, startOffice, type Office } from '../support/oversight';

const MONTH_MS = 30 * 24 * HOUR_MS;

let office: Office;
const gates = {};
const times = [];

beforeAll(async () => {
  office = await startOffice({ definitions: [PROPOSAL], classifiers: [asked] });
  const [ann, bo] = [office.person('ann', 'finance'), office.person('bo', 'finance')];
  async function open(name, need = {}, actionType = 'pay') {
    const needs = [{ reason: name, candidateGroups: ['finance'], expiresIn: 'P1Y', evidence: { name }, ...need }];
    office.node.clock.advance(1000);
    return (gates[name] = await office.propose({ needs }, { actionType })).id;
  }
  const nextMonth = () => {
    office.node.clock.advance(MONTH_MS);
    times.push(new Date(office.node.clock()).toISOString());
  };

  await ann.vote(await open('early', { approvals: 2 }));
  nextMonth();
  await bo.vote(gates.early.id);
  await ann.approve(await open('approved', {}, 'Wire'), 'Invoice seen');
  await ann.reject(await open('rejected'));
  nextMonth();
  await ann.vote(await open('late'));
  await open('legal', { candidateGroups: ['legal'], excludedUsers: ['eve'] });
});

async function search(filter, caller = office.admin, page = {}) {
  const { gates } = await caller.query(
    `query ($filter: GateFilter, $first: Int = 50, $after: String) {
      gates(filter: $filter, first: $first, after: $after) {
        totalCount pageInfo { hasNextPage endCursor }
        nodes { heldOutput votes { by { id } comment } workItems { title payload } }
      }
    }`,
    { filter, ...page },
  );
  return { ...gates, names: gates.nodes.map(({ workItems }) => workItems[0].title) };
}

test('says what a person approved last month, and what they were shown', async () => {
  const found = await search({ votedBy: 'ann', votedAfter: times[0], votedBefore: times[1], status: ['APPROVED'] });
  expect(found.nodes).toEqual([
    {
      heldOutput: { payment: { amount: 100 } },
      votes: [{ by: { id: 'ann' }, comment: 'Invoice seen' }],
      workItems: [{ title: 'approved', payload: { name: 'approved' } }],
    },
  ]);
});

test('each filter narrows the list, newest first', async () => {
  for (const [filter, names] of [
    [null, ['legal', 'late', 'rejected', 'approved', 'early']],
    [{ status: ['PENDING', 'REJECTED'], votedBy: null }, ['legal', 'rejected']],
    [{ actionType: 'WIRE' }, ['approved']],
    [{ caseId: gates.late.caseId }, ['late']],
    [{ votedBy: 'bo' }, ['early']],
    [{ votedAfter: times[1] }, ['late']],
    [{ votedBefore: times[0] }, ['early']],
    [{ votedBy: 'bo', votedBefore: times[0] }, []],
    [{ caseId: 'not an id' }, []],
    [{ votedBy: "ann' OR true" }, []],
  ])
    expect({ filter, ...(await search(filter)) }).toMatchObject({ filter, names, totalCount: names.length });
});

test('pages follow on from each other', async () => {
  const first = await search(null, office.admin, { first: 3 });
  expect(first).toMatchObject({ totalCount: 5, pageInfo: { hasNextPage: true } });
  expect(await search(null, office.admin, { after: first.pageInfo.endCursor })).toMatchObject({
    names: ['approved', 'early'],
    pageInfo: { hasNextPage: false },
  });
});

test("without a role it lists only the caller's own gates, and never another tenant's", async () => {
  expect(await search(null, office.person('lee', 'legal'))).toMatchObject({ names: ['legal'], totalCount: 1 });
  expect(await search(null, office.person('eve', 'legal'))).toMatchObject({ names: [], totalCount: 0 });
  expect(await search(null, office.as({ user: 'x', roles: ['admin'], tenant: 'other' }))).toMatchObject({ names: [] });
});
