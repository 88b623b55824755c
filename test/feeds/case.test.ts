import { define, refused, startOffice, type Office } from '../support/oversight';

const definitions = [
  define('review', {
    bindings: [{ name: 'review', humanTask: { candidateGroups: ['staff'] } }],
    completion: { doneWhen: '.review != null' },
  }),
];

let office: Office;
let other: Office;
beforeAll(async () => {
  office = await startOffice({ definitions });
  other = await startOffice({ database: office.node.database });
});

const watch = (id, caller = other.admin) =>
  caller.subscribe(
    'subscription ($id: ID!) { caseChanged(id: $id) { revision status context workItems { nodes { status } } } }',
    { id },
  );

test('gives the case as it is, and again with fresh nested fields, until it has ended', async () => {
  const { id, caseId } = await office.openTask('review');
  const ann = office.person('ann', 'staff');
  const feed = watch(caseId);
  expect((await feed.next()).caseChanged).toMatchObject({ workItems: { nodes: [{ status: 'PENDING' }] } });
  await ann.claimItem(id);
  expect((await feed.next()).caseChanged).toMatchObject({ workItems: { nodes: [{ status: 'ASSIGNED' }] } });
  await ann.completeItem(id);
  const ended = [{ caseChanged: { status: 'COMPLETED', workItems: { nodes: [{ status: 'COMPLETED' }] } } }];
  expect(await feed.rest()).toMatchObject(ended);
  expect(await watch(caseId).rest()).toMatchObject(ended);
});

test('through a burst of changes on two nodes it never goes back, and ends on the latest', async () => {
  const { id } = await office.admin.start('review');
  const feed = watch(id);
  await feed.next();
  await Promise.all(Array.from({ length: 30 }, (_, i) => [office, other][i % 2].admin.signal(id, { [`k${i}`]: i })));
  const { revision, context } = await office.admin.case(id);
  expect((await feed.until(({ caseChanged }) => caseChanged.revision === revision)).caseChanged.context).toEqual(
    context,
  );
  const revisions = feed.messages.map(({ caseChanged }) => caseChanged.revision);
  expect(revisions).toEqual([...new Set(revisions)].sort((a, b) => a - b));
});

test('being a candidate, or an admin elsewhere, does not open the case', async () => {
  const { id } = await office.admin.start('review');
  await refused(watch(id, office.person('ann', 'staff')).next(), 'NOT_FOUND');
  await refused(watch(id, office.as({ user: 'x', roles: ['admin'], tenant: 'abroad' })).next(), 'NOT_FOUND');
  await refused(watch('nonsense').next(), 'NOT_FOUND');
});
