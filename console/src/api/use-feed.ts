import type { OperationVariables, TypedDocumentNode } from '@apollo/client';
import { useApolloClient } from '@apollo/client/react';
import { useEffect, useState } from 'react';
import { asyncScheduler, defer, map, retry, scan, startWith, switchMap, throttleTime, throwError, timer } from 'rxjs';
import { reconnections } from './connection';
import { isPassing } from './errors';

const RENDER_INTERVAL_MS = 150;
const RETRY_WAIT_MS = 2000;

export interface Feed<State> {
  state?: State;
  error?: unknown;
}

/**
 * Folds a subscription into state. After a drop it subscribes again with the same variables, so `fold` has to
 * cope with messages that it has seen. `fold` must keep its identity between renders. Null variables wait.
 */
export function useFeed<Data, Variables extends OperationVariables, State>(
  query: TypedDocumentNode<Data, Variables>,
  variables: NoInfer<Variables> | null,
  fold: (state: State | undefined, data: Data) => State,
): Feed<State> {
  const client = useApolloClient();
  const [feed, setFeed] = useState<Feed<State>>({});
  const variablesText = variables && JSON.stringify(variables);

  useEffect(() => {
    if (variablesText === null) return;
    const messages = defer(() =>
      client.subscribe<Data>({ query, variables: JSON.parse(variablesText) as Variables, fetchPolicy: 'no-cache' }),
    ).pipe(
      map(({ data, error }) => {
        if (error) throw error as Error;
        return data as Data;
      }),
      retry({ delay: (error: unknown) => (isPassing(error) ? timer(RETRY_WAIT_MS) : throwError(() => error)) }),
    );
    const subscription = reconnections
      .pipe(
        startWith(undefined),
        switchMap(() => messages),
        scan<Data, State, undefined>(fold, undefined),
        throttleTime(RENDER_INTERVAL_MS, asyncScheduler, { leading: true, trailing: true }),
      )
      .subscribe({
        next: (state) => setFeed({ state }),
        error: (error: unknown) => setFeed(({ state }) => ({ state, error })),
      });
    return () => subscription.unsubscribe();
  }, [client, query, variablesText, fold]);

  return feed;
}

const latest = <Data>(_state: unknown, data: Data): Data => data;

/** A subscription whose every message is the whole state. */
export function useLatest<Data, Variables extends OperationVariables>(
  query: TypedDocumentNode<Data, Variables>,
  variables: NoInfer<Variables> | null,
): Feed<Data> {
  return useFeed<Data, Variables, Data>(query, variables, latest);
}
