import { oneTo, openCase } from '../sessions/support';
import { startNode, type TestNode } from '../support/harness';

let node: TestNode;
beforeAll(async () => {
  node = await startNode();
});

const forget = (caseId: string, through: number) =>
  node.database.query('DELETE FROM casegate.case_event WHERE case_id = $1 AND sequence <= $2', [caseId, through]);

test('contextAt equals what a subscriber saw at every version, and needs no distant history', async () => {
  const client = node.as();
  // Its contextWrite puts version 64 in the middle of a commit.
  const open = await openCase(client, { mark: { when: '.n == 63', contextWrite: { marked: true } } });
  const feed = client.subscribe(`subscription { contextChanged(caseId: "${open.id}") { version context } }`);
  await feed.next();
  for (const n of oneTo(140)) await open.signal({ n, list: oneTo(n % 4), 'a/~b': n % 3 ? { constructor: n } : null });
  await feed.until(({ contextChanged }) => contextChanged.version === 142);
  const seen = feed.messages.map(({ contextChanged }) => contextChanged.context);
  for (const [index, context] of seen.entries())
    expect(await open.read(`contextAt(version: ${index + 1})`)).toEqual({ contextAt: context });
  expect(await open.read('a: contextAt(version: 0) b: contextAt(version: 143)')).toEqual({ a: null, b: null });
  await forget(open.id, 120);
  expect(await open.read('contextAt(version: 135)')).toEqual({ contextAt: seen[134] });
});

test('contextAt does not read through a long run of events that changed no context', async () => {
  const client = node.as();
  const open = await openCase(client, { never: { when: 'false' } }, { kept: true });
  const pauses = oneTo(10).map((n) => `s${n}: suspendCase(id: $id) { id } r${n}: resumeCase(id: $id) { id }`);
  for (let round = 0; round < 14; round++)
    await client.query(`mutation ($id: ID!) { ${pauses.join(' ')} }`, { id: open.id });
  for (const n of [1, 2]) await open.signal({ n });
  expect(await open.read('contextAt(version: 1)')).toEqual({ contextAt: { kept: true } });
  await forget(open.id, 250);
  expect(await open.read('contextAt(version: 2)')).toEqual({ contextAt: { kept: true, n: 1 } });
});
