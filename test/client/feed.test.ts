import { once } from 'node:events';
import { WebSocketServer } from 'ws';
import { cleanUpLater } from '../support/clean-up';
import { eventually } from '../support/eventually';
import { clientOf, collect, range } from './fixtures';

/** A server that answers each subscription as scripted, for what a real one cannot be made to do on cue. */
async function scripted(answer) {
  const server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  await once(server, 'listening');
  cleanUpLater(() => server.close());
  let count = 0;
  server.on('connection', (socket) =>
    socket.on('message', (text) => {
      const { id, type, payload } = JSON.parse(text);
      const send = (message) => socket.send(JSON.stringify({ id, ...message }));
      if (type === 'connection_init') send({ type: 'connection_ack' });
      const next = (data) => send({ type: 'next', payload: { data } });
      if (type === 'subscribe') answer({ socket, send, next, variables: payload.variables, attempt: ++count });
    }),
  );
  return { server, client: clientOf({ url: `http://127.0.0.1:${server.address().port}` }) };
}

const change = (version) => ({ contextChanged: { version, patch: [{ op: 'add', path: '/n', value: version }] } });
const failure = (code) => [{ message: code, extensions: { code } }];

test.each([
  ...[1000, 1001, 1012, 1013, 4403].map((code) => [`close code ${code}`, ({ socket }) => socket.close(code)]),
  ['OVERLOADED', ({ send }) => send({ type: 'error', payload: failure('OVERLOADED') })],
  ['UNAVAILABLE in a result', ({ send }) => send({ type: 'next', payload: { errors: failure('UNAVAILABLE') } })],
])('watchContext resumes from its last version after %s', async (_, interrupt) => {
  const { client } = await scripted((call) => {
    call.next(change((call.variables.afterVersion ?? 0) + 1));
    if (call.attempt < 3) interrupt(call);
    else call.send({ type: 'complete' });
  });
  expect((await collect(client.watchContext('c'))).map(({ context }) => context.n)).toEqual([1, 2, 3]);
});

test('a reader that falls far behind leaves the feed, and misses nothing', async () => {
  const resumedAfter = [];
  const { server, client } = await scripted(({ next, send, variables: { afterVersion = 0 } }) => {
    resumedAfter.push(afterVersion);
    for (const version of range(afterVersion + 1, 12_000)) next(change(version));
    send({ type: 'complete' });
  });
  const feed = client.watchContext('c');
  const { value: first } = await feed.next();
  await eventually(() => server.clients.size === 0);
  expect((await collect(feed, [first])).map(({ version }) => version)).toEqual(range(1, 12_000));
  expect(resumedAfter).toEqual([0, 10_001]);
});

test('watchInbox shows neither a half-loaded inbox nor the same one twice', async () => {
  const upsert = (id) => ({ kind: 'UPSERT', workItem: { id } });
  const { client } = await scripted(({ socket, next, attempt }) => {
    const changes = [
      { kind: 'RESET' },
      upsert('a'),
      upsert('b'),
      { kind: 'SYNCED' },
      { kind: 'REMOVE', workItemId: 'a' },
    ];
    for (const inboxChanged of changes.slice(0, [4, 2, 5][attempt - 1])) next({ inboxChanged });
    if (attempt < 3) socket.close(1001);
  });
  const feed = client.watchInbox();
  expect((await feed.next()).value).toEqual([{ id: 'a' }, { id: 'b' }]);
  expect((await feed.next()).value).toEqual([{ id: 'b' }]);
});
