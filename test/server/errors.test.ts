import { CasegateError } from '../../src/common/errors';
import { connect } from '../support/client';
import { metric, repeat, send, startOver, TRANSPORTS } from './support';

const MASKED = { code: 'INTERNAL_SERVER_ERROR', message: expect.stringContaining('has logged it') };

const databaseFault = () =>
  Object.assign(new Error('invalid input syntax for type uuid: "private-1"'), {
    code: '22P02',
    detail: 'Failing row contains (private-2)',
    parameters: ['private-3'],
  });

async function* failingFeed(error: Error) {
  yield { kind: 'RESET' };
  throw error;
}

describe.each(TRANSPORTS)('errors by %s', (by) => {
  test('a refusal keeps its code, message and details', async () => {
    const refusal = new CasegateError('INVALID_DEFINITION', 'Fix it.', { diagnostics: [{ line: 3 }] });
    const { url, log } = await startOver({ deployDefinition: () => Promise.reject(refusal) });
    await expect(connect(url)[by]('mutation { deployDefinition(source: "x") { id } }')).rejects.toMatchObject({
      code: 'INVALID_DEFINITION',
      message: 'Fix it.',
      diagnostics: [{ line: 3 }],
    });
    expect(log).toEqual([]);
  });

  test('any other error is masked, and logged without its data', async () => {
    const { url, log } = await startOver({
      workers: () => Promise.reject(databaseFault()),
      case: () => ({ contextVersion: { held: 'private-4' } }),
    });
    await expect(connect(url)[by]('{ workers { name } }')).rejects.toMatchObject(MASKED);
    await expect(
      connect(url)[by]('query ($id: ID!) { case(id: $id) { contextVersion } }', { id: 'private-5' }),
    ).rejects.toMatchObject(MASKED);

    expect(log.map((line) => JSON.parse(line).path)).toEqual([['workers'], ['case', 'contextVersion']]);
    expect(JSON.parse(log[0]).fault).toMatchObject({
      code: '22P02',
      message: 'invalid input syntax for type uuid: …',
      stack: expect.arrayContaining([expect.stringContaining('databaseFault')]),
    });
    expect(log.join('')).not.toContain('private');
    expect(await metric(url, 'casegate_server_errors_total{code="INTERNAL_SERVER_ERROR"}')).toBe(2);
  });

  test.each([
    ['{ me {', {}, 'GRAPHQL_PARSE_FAILED', 'Syntax Error'],
    ['{ me { nmae } }', {}, 'GRAPHQL_VALIDATION_FAILED', 'nmae'],
    ['{ ...A } fragment A on Query { ...A }', {}, 'GRAPHQL_VALIDATION_FAILED', 'within itself'],
    ['query A { me { id } } query B { me { id } }', {}, 'OPERATION_RESOLUTION_FAILURE', 'operationName'],
    ['query ($id: ID!) { case(id: $id) { id } }', {}, 'BAD_USER_INPUT', '$id'],
    ['query ($n: Int = 1) { cases(first: $n) { totalCount } }', { n: null }, 'BAD_USER_INPUT', '"first"'],
    [
      'query ($f: CaseFilter) { cases(filter: $f) { totalCount } }',
      { f: { contextContains: '{}' } },
      'BAD_USER_INPUT',
      'JSON object',
    ],
    [
      'query ($f: GateFilter) { gates(filter: $f) { totalCount } }',
      { f: { votedAfter: 'x' } },
      'BAD_USER_INPUT',
      'votedAfter',
    ],
  ])('%s with %j is %s', async (text, variables, code, cause) => {
    const { url, log } = await startOver({});
    await expect(connect(url)[by](text, variables)).rejects.toMatchObject({
      code,
      message: expect.stringContaining(cause),
    });
    expect(log).toEqual([]);
  });

  test('an error about a large variable names it and the cause, briefly', async () => {
    const { url } = await startOver({});
    const input = { definition: 'x'.repeat(2_000_000), contxet: {} };
    const text = 'mutation ($input: StartCaseInput!) { startCase(input: $input) { id } }';
    const caller = connect(url);
    const error = await caller[by](text, { input }).catch((error) => error);
    expect(error).toMatchObject({ code: 'BAD_USER_INPUT', message: expect.stringMatching(/\$input.*contxet/) });
    expect(error.message.length).toBeLessThan(1000);
  });

  test('an answer that repeats a large value past all bounds is refused', async () => {
    const { url } = await startOver({ case: () => ({ context: { text: 'x'.repeat(2_000_000) } }) });
    const text = `{ case(id: "1") { ${repeat(1000, (i) => `c${i}: context`)} } }`;
    await expect(connect(url)[by](text)).rejects.toMatchObject({ code: 'LIMIT_EXCEEDED' });
  });
});

test('thousands of faults in one variable make a short answer', async () => {
  const { url } = await startOver({});
  const query = 'query ($f: CaseFilter) { cases(filter: $f) { totalCount } }';
  const f = Object.fromEntries(Array.from({ length: 5000 }, (_, i) => [`key${i}`, i]));
  const { status, code, text } = await send(url, { body: { query, variables: { f } } });
  expect({ status, code }).toEqual({ status: 400, code: 'BAD_USER_INPUT' });
  expect(text.length).toBeLessThan(5000);
});

describe.each([
  ['a refusal keeps its code', new CasegateError('UNAVAILABLE', 'Later.'), { code: 'UNAVAILABLE', message: 'Later.' }],
  ['a fault is masked', databaseFault(), MASKED],
])('in a subscription, %s', (_, error, expected) => {
  test('when subscribing', async () => {
    const { url } = await startOver({ inboxChanged: () => Promise.reject(error) });
    await expect(connect(url).subscribe('subscription { inboxChanged { kind } }').next()).rejects.toMatchObject(
      expected,
    );
  });

  test('mid-stream, and the socket lives on', async () => {
    const { url, log } = await startOver({ inboxChanged: async () => failingFeed(error) });
    const caller = connect(url);
    const feed = caller.subscribe('subscription { inboxChanged { kind } }');
    expect(await feed.next()).toEqual({ inboxChanged: { kind: 'RESET' } });
    await expect(feed.next()).rejects.toMatchObject(expected);
    expect(await caller.overSocket('{ me { id } }')).toEqual({ me: { id: 'local' } });
    expect(log.join('')).not.toContain('private');
  });
});
