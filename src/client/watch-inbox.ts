import { jsonEqual, type Json } from '../common/json';
import type { InboxChangedSubscription, InboxItemFragment } from './generated/graphql';

export type InboxItem = InboxItemFragment;

/** The whole inbox after each change. Nothing shows while it reloads, nor if it comes back the same. */
export async function* inboxes(changes: AsyncIterable<InboxChangedSubscription>): AsyncGenerator<readonly InboxItem[]> {
  const items = new Map<string, InboxItem>();
  let synced = false;
  let shown: InboxItem[] | undefined;
  for await (const { inboxChanged } of changes) {
    const { kind, workItemId, workItem } = inboxChanged;
    if (kind === 'RESET') items.clear();
    if (kind === 'RESET' || kind === 'SYNCED') synced = kind === 'SYNCED';
    if (kind === 'UPSERT' && workItem) items.set(workItem.id, workItem);
    if (kind === 'REMOVE' && workItemId) items.delete(workItemId);
    if (!synced) continue;
    const inbox = [...items.values()].sort(byUrgency);
    if (jsonEqual(inbox as Json, shown as Json | undefined)) continue;
    shown = inbox;
    yield inbox;
  }
}

// The server's times sort as text, and all of them before this.
const NO_DEADLINE = 'never';

function byUrgency(a: InboxItem, b: InboxItem): number {
  return (
    compare(a.expiresAt ?? NO_DEADLINE, b.expiresAt ?? NO_DEADLINE) ||
    compare(a.createdAt, b.createdAt) ||
    compare(a.id, b.id)
  );
}

function compare(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}
