import { useMemo } from 'react';
import { useFeed } from '../api/use-feed';
import { InboxChangedDocument, type InboxChangedSubscription, type InboxRowFragment } from '../generated/graphql';

export interface Inbox {
  /** Nearest deadline first. Undefined until the first full list has arrived. */
  items?: InboxRowFragment[];
  error?: unknown;
}

type Items = Map<string, InboxRowFragment>;

interface State {
  /** The same map as `incoming` once synced. Until then the list from before a drop stays on the screen. */
  shown?: Items;
  incoming: Items;
}

function fold(state: State | undefined, { inboxChanged: change }: InboxChangedSubscription): State {
  if (!state || change.kind === 'RESET') return { shown: state?.shown, incoming: new Map() };
  if (change.workItem) state.incoming.set(change.workItem.id, change.workItem);
  else if (change.workItemId) state.incoming.delete(change.workItemId);
  return { shown: change.kind === 'SYNCED' ? state.incoming : state.shown, incoming: state.incoming };
}

function byDeadline(a: InboxRowFragment, b: InboxRowFragment): number {
  const deadline = ({ expiresAt }: InboxRowFragment): number => (expiresAt ? Date.parse(expiresAt) : Number.MAX_VALUE);
  return deadline(a) - deadline(b) || Date.parse(a.createdAt) - Date.parse(b.createdAt);
}

export function useInbox(): Inbox {
  const { state, error } = useFeed(InboxChangedDocument, {}, fold);
  const items = useMemo(() => state?.shown && [...state.shown.values()].sort(byDeadline), [state]);
  return { items, error };
}
