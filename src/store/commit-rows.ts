import type { JsonObject } from '../common/json';
import { changedKeys } from '../common/patch';
import { audienceOf } from '../engine/case/authority';
import type { Effects } from '../engine/case/effects';
import { numberOf } from '../engine/case/ids';
import { availableAt, capabilityOf, routedTo } from '../engine/case/jobs';
import { isIdle, type CaseState, type Gate, type PlanItem, type WorkItem } from '../engine/case/state';
import type { Binding, Definition } from '../engine/definition/model';
import type { LogHead, SealedEvent } from '../engine/log';
import type { IdempotencyKey } from './idempotency-keys';

/** Everything that one commit does to one case. */
export interface Change {
  definition: Definition;
  before: CaseState;
  after: CaseState;
  head: LogHead;
  events: SealedEvent[];
  effects: Effects[];
  key?: IdempotencyKey;
}

/** The parameters of the commit statement, in order. */
export const PARTS = [
  'created',
  'updated',
  'events',
  'planItems',
  'gates',
  'workItems',
  'messages',
  'trims',
  'outbox',
  'keys',
] as const;

/** A change as JSON rows for each part. Times are milliseconds. */
export interface Rows {
  caseId: string;
  parts: Record<(typeof PARTS)[number], string[]>;
  bytes: number;
}

/** `contextAt` replays at most about this many patches. */
const SNAPSHOT_EVERY = 64;
const NEVER = Date.UTC(9999, 0);
const LAST_SEQUENCE = 2 ** 31 - 1;

const json = JSON.stringify;

export function rowsOf(change: Change): Rows {
  const { before, after, effects, key } = change;
  const { id: caseId, tenant } = after;
  const parts: Rows['parts'] = {
    created: [],
    updated: [],
    events: change.events.map((event) => event.json),
    planItems: [],
    gates: [],
    workItems: [],
    messages: [],
    trims: [],
    outbox: [],
    keys: key ? [json({ caseId, ...key })] : [],
  };
  parts[before.revision === 0 ? 'created' : 'updated'].push(caseRow(change));
  for (const binding of changedBindings(change)) addPlanItem(parts, change, binding);
  addWork(parts, change);
  for (const { messages, outbox } of effects) {
    for (const { binding, ...message } of messages) {
      const item = after.items[binding];
      // The statement cannot delete what it inserts, so a message that is already through is left out.
      const wanted =
        item?.number === message.session && !item.ending && message.sequence > (item.session?.invocations ?? 0);
      if (wanted) parts.messages.push(json({ caseId, ...message }));
    }
    for (const entry of outbox) parts.outbox.push(json({ caseId, tenant, ...entry }));
  }
  let bytes = 0;
  for (const part of PARTS) for (const row of parts[part]) bytes += row.length;
  return { caseId, parts, bytes };
}

/** Those whose plan item changed. Suspending or resuming also changes every job's place in the queue. */
export function changedBindings({
  definition,
  before,
  after,
}: Pick<Change, 'definition' | 'before' | 'after'>): Binding[] {
  const requeued = before.status !== after.status;
  return definition.bindings.filter(
    ({ index }) => after.items[index] !== before.items[index] || (requeued && after.items[index]?.job),
  );
}

function withoutContent({ content: _content, ...gate }: Gate): Omit<Gate, 'content'> {
  return gate;
}

function caseRow({ before, after, head }: Change): string {
  const { id, revision, status, outcome, contextVersion, progress, wakeAt, changedAt, endedAt } = after;
  const gates = after.gates.length > 0 ? after.gates.map(withoutContent) : undefined;
  const row = {
    id,
    revision,
    status,
    outcome,
    contextVersion,
    progress,
    wakeAt,
    changedAt,
    endedAt,
    gates,
    idle: isIdle(after),
    ...head,
  };
  if (before.revision === 0) {
    const { tenant, definitionId, origin, startedAt, context } = after;
    return json(
      Object.assign(row, { tenant, definitionId, origin, startedAt, context, parentId: origin.parent?.caseId }),
    );
  }
  const snapshot = Math.floor(contextVersion / SNAPSHOT_EVERY) > Math.floor(before.contextVersion / SNAPSHOT_EVERY);
  return json(Object.assign(row, { expected: before.revision, snapshot }, contextDelta(before.context, after.context)));
}

/** Only the top-level keys that changed travel to the database. */
function contextDelta(before: JsonObject, after: JsonObject): { written?: JsonObject; removed?: string[] } {
  if (before === after) return {};
  const keys = changedKeys(before, after);
  const written = keys.filter((key) => Object.hasOwn(after, key)).map((key) => [key, after[key]]);
  const removed = keys.filter((key) => !Object.hasOwn(after, key));
  return { written: Object.fromEntries(written) as JsonObject, removed: removed.length > 0 ? removed : undefined };
}

function addPlanItem({ planItems, trims }: Rows['parts'], { before, after }: Change, binding: Binding): void {
  const old = before.items[binding.index];
  const item = after.items[binding.index];
  if (!item) return;
  const { input, state, ...data } = item;
  const row = {
    caseId: after.id,
    binding: binding.index,
    data,
    input: input === old?.input ? undefined : { value: input },
    state: state === old?.state ? undefined : { value: state },
  };
  planItems.push(json(item.job ? Object.assign(row, jobColumns(after, binding, item)) : row));

  if (binding.executionMode !== 'PERSISTENT' || !old?.session || old.ending) return;
  const through = item.number === old.number && !item.ending ? (item.session?.invocations ?? 0) : LAST_SEQUENCE;
  const acknowledged = old.session.invocations;
  if (through > acknowledged) trims.push(json({ caseId: after.id, session: old.number, after: acknowledged, through }));
}

function jobColumns(state: CaseState, binding: Binding, item: PlanItem): object {
  const shared = { tenant: state.tenant, capability: capabilityOf(binding).capability };
  const lease = item.job?.lease;
  if (lease) return { ...shared, token: lease.token, leaseExpiresAt: lease.expiresAt };
  return {
    ...shared,
    mode: binding.executionMode,
    availableAt: availableAt(state, item),
    routedTo: routedTo(item),
    avoid: item.job?.avoid,
  };
}

function addWork({ gates, workItems }: Rows['parts'], { before, after, effects }: Change): void {
  if (effects.every((each) => each.gates.size + each.tasks.size === 0)) return;
  const { id: caseId, tenant } = after;
  const addItem = (item: WorkItem, payload?: JsonObject): void => {
    const { id, revision, status, createdAt, closedAt, gateId } = item;
    const columns = {
      revision,
      status,
      createdAt,
      closedAt,
      assignee: item.assignee?.id,
      dueAt: item.expiresAt ?? NEVER,
    };
    const gate = gateId && numberOf(gateId);
    workItems.push(
      json({ caseId, number: numberOf(id), tenant, gate, ...columns, ...audienceOf(item), data: item, payload }),
    );
  };

  for (const gate of new Map(effects.flatMap((each) => [...each.gates])).values()) {
    const { id, status, openedAt, content } = gate;
    const columns = {
      status,
      openedAt,
      actionType: content.action.actionType,
      voters: gate.votes.map(({ by }) => by.id),
    };
    const opens = !before.gates.some((pending) => pending.id === id);
    gates.push(
      json({
        caseId,
        number: numberOf(id),
        tenant,
        ...columns,
        data: withoutContent(gate),
        content: opens ? content : undefined,
      }),
    );
    for (const item of gate.items) addItem(item);
  }
  const tasks: Effects['tasks'] = new Map();
  for (const [id, task] of effects.flatMap((each) => [...each.tasks])) tasks.set(id, { ...tasks.get(id), ...task });
  for (const { item, payload } of tasks.values()) addItem(item, payload);
}
