import { useMemo } from 'react';
import { useFeed } from '../api/use-feed';
import { InboxChangedDocument, type InboxChangedSubscription, type InboxItemFragment } from '../generated/graphql';

export interface Inbox {
  /** Nearest deadline first. Undefined until the first full list has arrived. */
  items?: InboxItemFragment[];
  error?: unknown;
}

type Items = Map<string, InboxItemFragment>;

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

function byDeadline(a: InboxItemFragment, b: InboxItemFragment): number {
  const deadline = ({ expiresAt }: InboxItemFragment): number => (expiresAt ? Date.parse(expiresAt) : Number.MAX_VALUE);
  return deadline(a) - deadline(b) || Date.parse(a.createdAt) - Date.parse(b.createdAt);
}

export function useInbox(): Inbox {
  const { state, error } = useFeed(InboxChangedDocument, {}, fold);
  const items = useMemo(() => state?.shown && [...state.shown.values()].sort(byDeadline), [state]);
  return { items, error };
}
