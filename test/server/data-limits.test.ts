import { eventually, startNode, type TestNode } from '../support/harness';
import { PAYOUT, repeat, TRANSPORTS } from './support';

const SIGNAL =
  'mutation ($id: ID!, $patch: JSONObject!) { signalCase(input: { caseId: $id, patch: $patch }) { contextVersion } }';
const EMIT = 'mutation ($input: EmitOutputInput!) { emitOutput(input: $input) { caseId } }';
const DEPLOY = 'mutation ($source: String!) { deployDefinition(source: $source) { id } }';
const POLL =
  'mutation { claimJobs(input: { worker: "w", capabilities: ["propose"], waitMs: 20000 }) { jobs { caseId } } }';

const EXCEEDED = { code: 'LIMIT_EXCEEDED' };
const MB = 'x'.repeat(1024 * 1024);
const nested = (depth: number): object => (depth === 1 ? {} : { a: nested(depth - 1) });

let node: TestNode;
beforeAll(async () => {
  node = await startNode({ definitions: [PAYOUT], limits: { mailboxMessages: 3, longPolls: 2, subscriptions: 2 } });
});

describe.each(TRANSPORTS)('by %s', (by) => {
  const ask = (text: string, variables?: Record<string, unknown>) => node.as()[by](text, variables);

  test('a context stops at 2 MB, and the case lives on', async () => {
    const { id } = await node.as().start('payout', { first: MB });
    await expect(ask(SIGNAL, { id, patch: { second: MB } })).rejects.toMatchObject(EXCEEDED);
    expect(await ask(SIGNAL, { id, patch: { second: 1 } })).toEqual({ signalCase: { contextVersion: 2 } });
  });

  test.each(['output', 'state'])('%s stops at 2 MB, and the case lives on', async (part) => {
    const { id } = await node.as().start('payout', { watch: true });
    const { token } = await node.as().claim('watch');
    await expect(ask(EMIT, { input: { token, [part]: { text: MB + MB } } })).rejects.toMatchObject(EXCEEDED);
    expect(await node.as().case(id, 'status contextVersion')).toEqual({ status: 'RUNNING', contextVersion: 1 });
    await ask(`mutation { cancelCase(id: "${id}") { id } }`);
  });

  test('JSON may be nested 64 deep', async () => {
    const { id } = await node.as().start('payout');
    await expect(ask(SIGNAL, { id, patch: nested(65) })).rejects.toMatchObject(EXCEEDED);
    expect(await ask(SIGNAL, { id, patch: nested(64) })).toEqual({ signalCase: { contextVersion: 2 } });
  });

  test.each([
    ['over 1 MB', `${PAYOUT}# ${MB}`, /bytes/],
    [
      'of 1,001 bindings',
      `{ name: many, version: "1", spec: { capabilities: [{ name: c }], bindings: [${repeat(1001, (i) => `{ name: b${i}, capability: c },`)}] } }`,
      /1,?000/,
    ],
  ])('a definition %s is invalid', async (_, source, cause) => {
    await expect(ask(DEPLOY, { source })).rejects.toMatchObject({
      code: 'INVALID_DEFINITION',
      diagnostics: [{ message: expect.stringMatching(cause) }],
    });
  });

  test('a full mailbox faults its session, and the change commits', async () => {
    const { id } = await node.as().start('payout', { watch: true });
    for (const n of [1, 2, 3]) await ask(SIGNAL, { id, patch: { n } });
    expect(await node.as().case(id, 'status context sessions { status fault { code } }')).toMatchObject({
      status: 'RUNNING',
      context: { n: 3 },
      sessions: [{ status: 'FAULTED', fault: EXCEEDED }],
    });
  });

  test('a long poll past the limit is OVERLOADED, and the others are served', async () => {
    const polls = [1, 2, 3].map(() => ask(POLL).catch((error) => error));
    expect(await Promise.race(polls)).toMatchObject({ code: 'OVERLOADED' });
    await Promise.all([1, 2].map(() => node.as().start('payout', { propose: true })));
    expect((await Promise.all(polls)).flatMap((answer) => answer.claimJobs?.jobs ?? [])).toHaveLength(2);
  });
});

test("a subscription past the node's limit is OVERLOADED until another ends", async () => {
  const subscribe = () => node.as().subscribe('subscription { inboxChanged { kind } }');
  const open = [subscribe(), subscribe()];
  await Promise.all(open.map((feed) => feed.next()));
  await expect(subscribe().next()).rejects.toMatchObject({ code: 'OVERLOADED' });
  open[0].close();
  await eventually(() => subscribe().next());
});
