import type { AnyWorker } from '../../src/common/worker';
import { connectWorker } from '../../src/client';
import { cleanUpLater, eventually, startNode, type Client, type Data, type NodeOptions } from '../support/harness';

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;

export const SESSION = `id binding lifecycleScope executionMode status executorName state invocations mailboxDepth
  fault { code message }`;

export const REINVOKED = { lifecycleScope: 'CASE', executionMode: 'REINVOKED' };
export const PERSISTENT = { lifecycleScope: 'CASE', executionMode: 'PERSISTENT' };
export const AT_ONCE = { executionPolicy: { retries: { delayMs: 0 } } };

export const PAY = { actionType: 'pay', description: 'Pay it' };
export const GATE_PAYMENTS = `
name: payments
rules: [{ actionType: pay, reason: Payments need a second look, candidateGroups: [finance], expiresIn: PT1H }]`;
export const APPROVER = { user: 'approver', groups: ['finance'] };

/** Moves only when it is told to. */
export function stoppedClock(iso = '2030-01-07T00:00:00Z') {
  let now = Date.parse(iso);
  return Object.assign(() => now, { advance: (ms: number) => void (now += ms) });
}

export async function startWithWorkers(where: string, workers: AnyWorker[], options: NodeOptions = {}) {
  if (where === 'local') return startNode({ ...options, workers });
  const node = await startNode(options);
  const connection = connectWorker({ url: node.url, workers, graceMs: 0 });
  cleanUpLater(() => connection.close());
  return node;
}

let deployed = 0;

/**
 * `bindings` maps names to their keys, with `input` short for `inputProjectionOverride`. One that names no target gets
 * a capability of its own, so that no test takes another's jobs.
 */
export async function deploy(client: Client, bindings: Record<string, Data>, spec: object = {}) {
  const name = `case-${++deployed}`;
  const list = Object.entries(bindings).map(([binding, { input, ...keys }]) => ({
    name: binding,
    capability: keys.humanTask || keys.subCase ? undefined : `${name}-${binding}`,
    inputProjectionOverride: input,
    ...keys,
  }));
  const source = JSON.stringify({ name, version: '1', spec: { bindings: list, ...spec } });
  await client.query('mutation ($source: String!) { deployDefinition(source: $source) { id } }', { source });
  return name;
}

/** Deploys a definition and starts a case of it, whose jobs the test can take by hand. */
export async function openCase(client: Client, bindings: Record<string, Data>, context = {}, spec = {}) {
  const name = await deploy(client, bindings, spec);
  const { id } = await client.start(name, context);
  const read = (fields?: string) => client.case(id, fields);
  const mutate = (field: string) => client.query(`mutation ($id: ID!) { ${field} { id } }`, { id });
  const claim = (binding: string, more = {}) =>
    client.claim(`${name}-${binding}`, { waitMs: 0, leaseMs: 24 * HOUR, ...more });
  const session = async (binding: string) =>
    (await read(`sessions { ${SESSION} }`)).sessions.find((each) => each.binding === binding);
  const bindingField = async (binding: string, field: string, selection: string) =>
    (await read(`bindings { name ${field} { ${selection} } }`)).bindings.find((each) => each.name === binding)[field];

  return {
    id,
    name,
    read,
    claim,
    session,
    signal: (patch: object) => client.signal(id, patch),
    suspend: () => mutate('suspendCase(id: $id)'),
    resume: () => mutate('resumeCase(id: $id)'),
    cancel: () => mutate('cancelCase(id: $id)'),
    retry: (binding: string) => mutate(`retryBinding(caseId: $id, binding: "${binding}")`),
    context: async () => (await read('context')).context,
    item: (binding: string) => bindingField(binding, 'planItem', 'id status attempts fault { code message }'),
    explain: (binding: string) =>
      bindingField(binding, 'explanation', 'reason summary clauses { expression holds values }'),
    /** Takes the binding's waiting job and completes it. */
    async run(binding: string, output?: unknown, more = {}) {
      const job = await claim(binding);
      if (!job) throw new Error(`"${binding}" has no job waiting.`);
      return { ...job, ...(await client.complete(job.token, output, more)) };
    },
    until: (binding: string, expected: object) =>
      eventually(async () => expect(await session(binding)).toMatchObject(expected)),
    async events(type?: string) {
      const all: Data[] = [];
      for (let after = null, more = true; more;) {
        const { events } = await read(`events(first: 200, after: ${JSON.stringify(after)}) {
          nodes { caseId sequence type binding actor { id kind name } data at hash } pageInfo { hasNextPage endCursor } }`);
        all.push(...events.nodes);
        ({ endCursor: after, hasNextPage: more } = events.pageInfo);
      }
      return all.filter((event) => event.type === (type ?? event.type));
    },
  };
}

export type OpenCase = Awaited<ReturnType<typeof openCase>>;

export async function readMailbox(client: Client, token: string, afterSequence = 0, waitMs = 0) {
  const query = `mutation ($token: ID!, $afterSequence: Int!, $waitMs: Int!) {
    readMailbox(token: $token, afterSequence: $afterSequence, waitMs: $waitMs) { messages { sequence input } } }`;
  return (await client.query(query, { token, afterSequence, waitMs })).readMailbox.messages;
}

export async function emit(client: Client, token: string, input: object) {
  const query = 'mutation ($input: EmitOutputInput!) { emitOutput(input: $input) { gateId } }';
  return (await client.query(query, { input: { token, ...input } })).emitOutput;
}

export function fail(client: Client, token: string, kind = 'ERROR') {
  const query = 'mutation ($input: FailJobInput!) { failJob(input: $input) { caseId } }';
  return client.query(query, { input: { token, kind, message: 'It broke' } });
}

export function oneTo(last: number) {
  return Array.from({ length: last }, (_, index) => index + 1);
}
