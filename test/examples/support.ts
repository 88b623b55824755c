import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import type { Config } from '../../src/options';
import { eventually, startNode, type Client, type Data } from '../support/harness';
import { ROOT } from '../support/process';

export const HOUR_MS = 3_600_000;

function sourcesIn(example: string, folder: string) {
  const dir = join(ROOT, 'examples', example, folder);
  return readdirSync(dir).map((file) => readFileSync(join(dir, file), 'utf8'));
}

/** An example's definition, and the context that the console offers for it. */
export function startOf(example: string) {
  const { name, spec } = parse(sourcesIn(example, 'definitions')[0]!);
  return { definition: name, context: spec.startSchema.examples[0] };
}

/** Waits on one case. */
export function follow(client: Client, id: string) {
  const until = (holds: (found: Data) => unknown, fields?: string): Promise<Data> =>
    eventually(async () => {
      const found = await client.case(id, fields);
      if (!holds(found)) throw new Error(`Not yet ${holds}: ${JSON.stringify(found)}`);
      return found;
    });
  return {
    id,
    until,
    gate: async () => (await until((found) => found.pendingGates.length > 0)).pendingGates[0],
    ending: () => until((found) => found.status !== 'RUNNING'),
  };
}

export async function serveExample(example: string, config: Config) {
  const node = await startNode({
    ...config,
    definitions: sourcesIn(example, 'definitions'),
    policies: sourcesIn(example, 'policies'),
  });
  const { definition, context } = startOf(example);
  const operator = node.as({ user: 'operator' });
  return {
    node,
    operator,
    context,
    member: (group: string, user = `${group}-1`) => node.as({ user, groups: [group] }),
    start: async (changes: object = {}) =>
      follow(operator, (await operator.start(definition, { ...context, ...changes })).id),
  };
}

export type Example = Awaited<ReturnType<typeof serveExample>>;

/** The caller's open item in this case, once there is one. */
export function itemFor(client: Client, caseId: string): Promise<Data> {
  return eventually(async () => {
    const { inbox } = await client.query(
      '{ inbox { nodes { id caseId title payload createdAt expiresAt gate { id reversible } } } }',
    );
    return inbox.nodes.find((item: Data) => item.caseId === caseId) ?? null;
  });
}

export function completeTask(client: Client, id: string, resolution: object, outcome?: string) {
  return client.query(
    `mutation ($id: ID!, $outcome: String, $resolution: JSONObject) {
      completeWorkItem(id: $id, outcome: $outcome, resolution: $resolution) { id }
    }`,
    { id, outcome, resolution },
  );
}
