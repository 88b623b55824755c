// The yardstick for fan-out: graphql-ws alone, sending Casegate's payloads from memory.
import { randomUUID } from 'node:crypto';
import { EventEmitter, on, once } from 'node:events';
import { createRequire } from 'node:module';

// The server's own copies.
const require = createRequire(new URL('../package.json', import.meta.url));
const { buildSchema } = require('graphql');
const { useServer } = require('graphql-ws/use/ws');
const { WebSocketServer } = require('ws');

const schema = buildSchema(`
  scalar JSON
  type Query { unused: Int }
  type ContextChange { caseId: ID!, version: Int!, patch: JSON! }
  type Subscription { contextChanged(caseId: ID!): ContextChange! }`);
const changes = new EventEmitter().setMaxListeners(0);
const caseId = randomUUID();
const change = (version) => ({
  contextChanged: { caseId, version, patch: [{ op: 'replace', path: '/n', value: version }] },
});

const field = schema.getSubscriptionType().getFields().contextChanged;
field.resolve = ([message]) => message.contextChanged;
field.subscribe = () => {
  const messages = on(changes, 'change');
  const snapshots = [{ done: false, value: [change(1)] }];
  const next = async () => snapshots.pop() ?? messages.next();
  return {
    next,
    return: () => messages.return(),
    [Symbol.asyncIterator]() {
      return this;
    },
  };
};

const sockets = new WebSocketServer({ host: '127.0.0.1', port: 0 });
const server = useServer({ schema }, sockets);
await once(sockets, 'listening');
process.on('message', (version) => changes.emit('change', change(version)));
process.on('disconnect', () => server.dispose());
process.send({ url: `http://127.0.0.1:${sockets.address().port}`, caseId });
