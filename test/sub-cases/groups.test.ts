import { define, startOffice, type Office } from '../support/oversight';
import { awaitChildren, CHILD, childrenOf, outboxEmptied } from './support';

const quotes = (name, terms) =>
  define(name, {
    bindings: [0, 1, 2].map((order) => ({
      name: `quote${order}`,
      subCase: {
        name: 'child',
        inputMapping: `{ order: ${order} }`,
        outputMapping: `{ quote${order}: .answer }`,
        ...{ groupId: 'quotes', totalInGroup: 3, ...terms },
      },
    })),
  });
const definitions = [
  CHILD,
  quotes('all', {}),
  quotes('keep', { requiredCount: 2 }),
  quotes('cancel', { requiredCount: 2, onThresholdReached: 'CANCEL' }),
];

let office: Office;
beforeAll(async () => {
  office = await startOffice({ definitions });
});

const byOrder = (children) => children.sort((a, b) => a.context.order - b.context.order);

/** Sends each child its patch in turn, and gives the parent and the children's statuses once all has settled. */
async function play(definition, ...patches) {
  const { admin } = office;
  const { id } = await admin.start(definition);
  const children = byOrder(await awaitChildren(admin, id, 3));
  for (const [i, patch] of patches.entries()) {
    await admin.signal(children[i].id, patch);
    await outboxEmptied(office.node.database);
  }
  return { ...(await admin.case(id)), children: byOrder(await childrenOf(admin, id)).map(({ status }) => status) };
}
const [done, broken] = [{ answer: 1 }, { broken: true }];

test('KEEP lets the rest run on past the threshold, and takes their results', async () => {
  expect(await play('keep', done, done)).toMatchObject({ children: ['COMPLETED', 'COMPLETED', 'RUNNING'] });
  expect((await play('keep', done, done, done)).context).toEqual({ quote0: 1, quote1: 1, quote2: 1 });
  expect(await play('keep', done, done, broken)).toMatchObject({ status: 'RUNNING' });
});

test('CANCEL cancels the rest at the threshold, and not before', async () => {
  expect(await play('cancel', done)).toMatchObject({ children: ['COMPLETED', 'RUNNING', 'RUNNING'] });
  expect(await play('cancel', done, done)).toMatchObject({
    status: 'RUNNING',
    idle: true,
    children: ['COMPLETED', 'COMPLETED', 'CANCELLED'],
  });
});

test('the parent goes on while the threshold is within reach, and faults once it is not', async () => {
  expect(await play('keep', broken, done, done)).toMatchObject({ status: 'RUNNING' });
  expect(await play('keep', broken, broken)).toMatchObject({
    status: 'FAULTED',
    outcome: expect.stringContaining('"quotes" can no longer reach 2 of 3'),
    children: ['FAULTED', 'FAULTED', 'CANCELLED'],
  });
});

test('without requiredCount, all must complete', async () => {
  expect(await play('all', done, broken)).toMatchObject({ status: 'FAULTED' });
});
