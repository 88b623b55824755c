import { ApolloClient, ApolloLink, HttpLink, InMemoryCache, makeVar, type ReactiveVar } from '@apollo/client';
import { ErrorLink } from '@apollo/client/link/error';
import { GraphQLWsLink } from '@apollo/client/link/subscriptions';
import { OperationTypeNode } from 'graphql';
import { CloseCode, createClient, type Client } from 'graphql-ws';
import { Subject } from 'rxjs';
import { codeOf } from './errors';

const ENDPOINT = '/graphql';
const PING_INTERVAL_MS = 10_000;
const PONG_WAIT_MS = 10_000;
const MAX_RETRY_WAIT_MS = 4000;

export type Identity = { user: string; groups: string[] } | { token: string };
export type Health = 'connecting' | 'live' | 'lost' | 'refused';

export interface Connection {
  client: ApolloClient;
  health: ReactiveVar<Health>;
  close(): void;
}

/** Fires when the socket is back after a drop. */
export const reconnections = new Subject<void>();

export const anonymousClient = createApollo(new HttpLink({ uri: ENDPOINT }));

export function connect(identity: Identity): Connection {
  const health = makeVar<Health>('connecting');
  const socket = openSocket(credentials(identity, String), health);
  const noticeRefusal = new ErrorLink(({ error }) => {
    if (codeOf(error) === 'UNAUTHENTICATED') health('refused');
  });
  const transport = ApolloLink.split(
    ({ operationType }) => operationType === OperationTypeNode.SUBSCRIPTION,
    new GraphQLWsLink(socket),
    new HttpLink({ uri: ENDPOINT, headers: credentials(identity, encodeURIComponent) }),
  );
  const client = createApollo(noticeRefusal.concat(transport));
  socket.on('connected', () => {
    const wasLost = health() === 'lost';
    health('live');
    if (!wasLost) return;
    reconnections.next();
    // Each query shows its own failure.
    client.refetchQueries({ include: 'active' }).catch(() => undefined);
  });
  return { client, health, close: () => void Promise.allSettled([socket.dispose()]) };
}

function credentials(identity: Identity, encode: (name: string) => string): Record<string, string> {
  if ('token' in identity) return { authorization: `Bearer ${identity.token}` };
  return { 'x-user': encode(identity.user), 'x-groups': identity.groups.map((group) => encode(group)).join(',') };
}

function createApollo(link: ApolloLink): ApolloClient {
  return new ApolloClient({
    link,
    cache: new InMemoryCache(),
    // Nobody should decide on a remembered answer, or on one that was asked for before the latest change.
    queryDeduplication: false,
    defaultOptions: { watchQuery: { fetchPolicy: 'no-cache' }, mutate: { fetchPolicy: 'no-cache' } },
  });
}

function openSocket(connectionParams: Record<string, string>, health: ReactiveVar<Health>): Client {
  let pongTimer: number | undefined;
  const socket = createClient({
    url: location.origin.replace(/^http/, 'ws') + ENDPOINT,
    connectionParams,
    lazy: false,
    keepAlive: PING_INTERVAL_MS,
    retryAttempts: Infinity,
    shouldRetry: () => health() !== 'refused',
    retryWait: (retries) =>
      new Promise((resolve) => setTimeout(resolve, Math.min(250 * 2 ** retries, MAX_RETRY_WAIT_MS))),
    // `health` has already said so.
    onNonLazyError: () => undefined,
    on: {
      // A dead network closes nothing, and the page would go on looking live.
      ping: (received) => {
        if (!received) pongTimer = setTimeout(() => socket.terminate(), PONG_WAIT_MS);
      },
      pong: (received) => {
        if (received) clearTimeout(pongTimer);
      },
      closed: (event) => {
        clearTimeout(pongTimer);
        if (health() === 'refused') return;
        health(event instanceof CloseEvent && event.code === Number(CloseCode.Forbidden) ? 'refused' : 'lost');
      },
    },
  });
  return socket;
}
