import { randomUUID } from 'node:crypto';
import { eventually, startNode, type Data, type NodeOptions } from '../support/harness';

export const refusal = (code: string, message: RegExp | string = /./) => ({
  code,
  message: typeof message === 'string' ? expect.stringContaining(message) : expect.stringMatching(message),
});

export const itemOf = (current: Data, binding: string) =>
  current.bindings.find(({ name }: Data) => name === binding).planItem;

export const statusOf = (current: Data, binding: string) => itemOf(current, binding)?.status ?? null;

/** A node in local mode, on which each test opens a case of a definition of its own. */
export async function startDesk(options: NodeOptions = {}) {
  const node = await startNode(options);
  const api = node.as();

  /** A binding's capability is its name and the definition's, so that no test can take another's job. */
  async function deploy(bindings: Record<string, object>, spec: object = {}) {
    const name = `d${randomUUID().slice(0, 8)}`;
    const entries = Object.entries<Data>(bindings).map(([binding, { input, output, ...rest }]) => ({
      capability: { name: rest.capability ?? `${name}.${binding}`, inputProjection: input, outputProjection: output },
      binding: { name: binding, capability: `${name}.${binding}`, ...rest },
    }));
    const capabilities = [...new Map(entries.map(({ capability }) => [capability.name, capability])).values()];
    const source = JSON.stringify({
      name,
      version: '1',
      spec: { capabilities, bindings: entries.map(({ binding }) => binding), ...spec },
    });
    await api.query('mutation ($source: String!) { deployDefinition(source: $source) { id } }', { source });
    return name;
  }

  async function start(definition: string, context: object = {}) {
    const started = await api.start(definition, context);
    const { id } = started;
    const mutate = async (call: string, variables: object = {}, declared = '') => {
      await api.query(`mutation ($id: ID! ${declared}) { ${call} { id } }`, { id, ...variables });
      return api.case(id);
    };
    const claim = (binding: string, more?: object) => api.claim(`${definition}.${binding}`, more);
    const events = async (type?: string): Promise<Data[]> =>
      (
        await api.case(id, 'events(first: 200) { nodes { sequence type binding data actor { id kind } } }')
      ).events.nodes.filter((event: Data) => (type ?? event.type) === event.type);
    return {
      id,
      definition,
      started,
      claim,
      events,
      read: (fields?: string) => api.case(id, fields),
      signal: (patch: object, more?: object) => api.signal(id, patch, more),
      suspend: () => mutate('suspendCase(id: $id)'),
      resume: () => mutate('resumeCase(id: $id)'),
      cancel: (reason?: string) => mutate('cancelCase(id: $id, reason: $reason)', { reason }, '$reason: String'),
      retry: (binding: string) =>
        mutate('retryBinding(caseId: $id, binding: $binding)', { binding }, '$binding: String!'),
      firings: async (binding: string) => (await events('BINDING_FIRED')).filter((e) => e.binding === binding).length,
      /** Does the binding's job, and gives the case after it. */
      async run(binding: string, output?: unknown) {
        await api.complete((await claim(binding)).token, output);
        return api.case(id);
      },
      /** Does the binding's job with a planned action, and gives the id of its gate, if any. */
      async propose(binding: string, output: unknown, actionType = 'pay', parameters?: object): Promise<string> {
        const plannedAction = { actionType, description: 'Do it', parameters };
        return (await api.complete((await claim(binding)).token, output, { plannedAction })).gateId;
      },
      /** Declines the binding's job. With no other worker that faults its plan item, and the case goes on. */
      async decline(binding: string) {
        await fail((await claim(binding)).token, 'DECLINED');
        return api.case(id);
      },
      until: (holds: (current: Data) => unknown) =>
        eventually(async () => {
          const current = await api.case(id);
          return holds(current) ? current : null;
        }),
    };
  }

  const fail = async (token: string, kind = 'ERROR', message = 'It broke') =>
    (
      await api.query('mutation ($input: FailJobInput!) { failJob(input: $input) { caseId gateId } }', {
        input: { token, kind, message },
      })
    ).failJob;

  const open = async (bindings: Record<string, object>, context: object = {}, spec: object = {}) =>
    start(await deploy(bindings, spec), context);

  return { node, api, deploy, start, open, fail };
}

export type Desk = Awaited<ReturnType<typeof startDesk>>;

/** Holds every action for the group `finance`. */
export const finance = {
  name: 'finance',
  classify: () => [{ reason: 'Needs sign-off', candidateGroups: ['finance'] }],
};
