import { copyOf } from '../common/copy';
import { getKey, setKey, type JsonObject } from '../common/json';
import { changedKeys } from '../common/patch';
import { availableAt, capabilityOf, routedTo } from '../engine/case/jobs';
import { isIdle, type PlanItem } from '../engine/case/state';
import type { Binding } from '../engine/definition/model';
import type { Change } from './change';
import { arrayLiteral, type RowOf } from './columns';
import { occasionalRows, OCCASIONAL_PARTS, withoutContent, type OccasionalRows } from './occasional-rows';

// The rows that every commit has.

export const CASE_COLUMNS = {
  id: 'uuid',
  /** The revision that was decided on: 0 for a new case. */
  expected: 'int',
  revision: 'int',
  status: 'text',
  outcome: 'text',
  idle: 'bool',
  /** Only the top-level keys that changed. */
  written: 'jsonb',
  removed: 'text',
  contextVersion: 'int',
  snapshot: 'bool',
  gates: 'jsonb',
  progress: 'json',
  sequence: 'int',
  hash: 'text',
  wakeAt: 'timestamptz',
  changedAt: 'timestamptz',
  endedAt: 'timestamptz',
  // Only for a new case.
  tenant: 'text',
  definitionId: 'uuid',
  parentId: 'uuid',
  origin: 'json',
  startedAt: 'timestamptz',
} as const;

export const EVENT_COLUMNS = {
  caseId: 'uuid',
  sequence: 'int',
  bytes: 'int',
  at: 'timestamptz',
  type: 'text',
  binding: 'text',
  actor: 'json',
  data: 'json',
  hash: 'text',
} as const;

export const ITEM_COLUMNS = {
  caseId: 'uuid',
  binding: 'int',
  data: 'json',
  /** Null keeps what is stored. */
  input: 'json',
  state: 'json',
  tenant: 'text',
  capability: 'text',
  mode: 'text',
  availableAt: 'timestamptz',
  routedTo: 'text',
  avoid: 'text',
  token: 'text',
  leaseExpiresAt: 'timestamptz',
} as const;

/** A change, ready to be sent. */
export interface Rows {
  case: RowOf<typeof CASE_COLUMNS> & { id: string };
  events: RowOf<typeof EVENT_COLUMNS>[];
  items: RowOf<typeof ITEM_COLUMNS>[];
  occasional: OccasionalRows;
  /** Roughly. */
  bytes: number;
}

/** `contextAt` reads at most about this many versions, and this many events, past a snapshot. */
const SNAPSHOT_VERSIONS = 64;
const SNAPSHOT_EVENTS = 256;

const crosses = (every: number, from: number, to: number): boolean => Math.floor(to / every) > Math.floor(from / every);

const json = JSON.stringify;

export function rowsOf(change: Change): Rows {
  const row = caseRow(change);
  const events = change.events.map(({ event: { caseId, sequence, type, binding, hash }, at, actor, data }) => {
    return { caseId, sequence, bytes: data.length, at, type, binding, actor, data, hash };
  });
  const items = change.bindings.map((binding) => itemRow(change, binding));
  const occasional = occasionalRows(change);
  let bytes = row.written?.length ?? 0;
  for (const event of events) bytes += event.bytes;
  for (const { data, input, state } of items)
    bytes += (data?.length ?? 0) + (input?.length ?? 0) + (state?.length ?? 0);
  for (const part of OCCASIONAL_PARTS) for (const text of occasional[part]) bytes += text.length;
  return { case: row, events, items, occasional, bytes };
}

function caseRow({ before, after, head, events }: Change): Rows['case'] {
  const isNew = before.revision === 0;
  const written: JsonObject = {};
  const removed: string[] = [];
  for (const key of before.context === after.context ? [] : changedKeys(before.context, after.context)) {
    const value = getKey(after.context, key);
    if (value === undefined) removed.push(key);
    else setKey(written, key, value);
  }
  return {
    id: after.id,
    expected: before.revision,
    revision: after.revision,
    status: after.status,
    outcome: after.outcome,
    idle: isIdle(after),
    written: before.contextVersion === after.contextVersion ? null : json(written),
    removed: removed.length > 0 ? arrayLiteral(removed) : null,
    contextVersion: after.contextVersion,
    snapshot:
      crosses(SNAPSHOT_VERSIONS, before.contextVersion, after.contextVersion) ||
      crosses(SNAPSHOT_EVENTS, head.sequence - events.length, head.sequence),
    gates: after.gates.length > 0 ? json(after.gates.map(withoutContent)) : null,
    progress: json(after.progress),
    sequence: head.sequence,
    hash: head.hash,
    wakeAt: after.wakeAt,
    changedAt: after.changedAt,
    endedAt: after.endedAt,
    tenant: isNew ? after.tenant : null,
    definitionId: isNew ? after.definitionId : null,
    parentId: isNew ? (after.origin.parent?.caseId ?? null) : null,
    origin: isNew ? json(after.origin) : null,
    startedAt: isNew ? after.startedAt : null,
  };
}

function itemRow({ before, after }: Change, binding: Binding): Rows['items'][number] {
  const old = before.items[binding.index];
  const item = after.items[binding.index] as PlanItem;
  const { input, state, job } = item;
  const waiting = job && !job.lease ? job : undefined;
  return {
    caseId: after.id,
    binding: binding.index,
    data: json(
      input === undefined && state === undefined ? item : copyOf(item, { input: undefined, state: undefined }),
    ),
    input: input === old?.input ? null : json({ value: input }),
    state: state === old?.state ? null : json({ value: state }),
    tenant: job ? after.tenant : null,
    capability: job ? capabilityOf(binding).capability : null,
    mode: waiting ? binding.executionMode : null,
    availableAt: availableAt(after, item),
    routedTo: waiting ? routedTo(item) : null,
    avoid: waiting?.avoid ? arrayLiteral(waiting.avoid) : null,
    token: job?.lease?.token ?? null,
    leaseExpiresAt: job?.lease?.expiresAt ?? null,
  };
}
