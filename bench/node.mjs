// A process of its own for the GraphQL benchmarks. Usage: node node.mjs server | bare | worker URL
import { connectWorker } from '../dist/src/client/index.js';
import { definePersistentWorker } from '../dist/src/index.js';
import { openCasegate, WORKERS } from './app.mjs';
import { TOKEN } from './remote.mjs';

const IDLE = 'name: idle\nversion: 1\nspec: { bindings: [{ name: never, when: .never, capability: step }] }';
const WATCHED = `
name: watched
version: 1
spec:
  bindings:
    - { name: watch, capability: watch, inputProjectionOverride: "{ n }", lifecycleScope: CASE, executionMode: PERSISTENT }
`;
const watcher = definePersistentWorker({
  name: 'watcher',
  capabilities: ['watch'],
  async run({ mailbox, emit }) {
    for await (const input of mailbox) await emit({ state: input });
  },
});

const [role, url] = process.argv.slice(2);
// One driver stands in for many callers, so it is spared the limit on a single one.
const limits = { requestsPerSecond: 1_000_000 };
const workers = role === 'server' ? [...WORKERS, watcher] : [];

const node =
  role === 'worker'
    ? connectWorker({ url, token: TOKEN, workers: WORKERS })
    : await openCasegate({ limits, definitions: [IDLE, WATCHED], workers });
process.send(role === 'worker' ? {} : await node.listen({ port: 0 }));
process.on('disconnect', () => node.close());
