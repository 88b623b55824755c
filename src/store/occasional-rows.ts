import { copyOf } from '../common/copy';
import type { JsonObject } from '../common/json';
import { audienceOf } from '../engine/case/authority';
import type { Effects } from '../engine/case/effects';
import { numberOf } from '../engine/case/ids';
import type { CaseState, Gate, WorkItem } from '../engine/case/state';
import type { Change } from './change';

// The rows that only some commits have. Each part travels as one JSON array, with times in milliseconds.

export const OCCASIONAL_PARTS = ['gates', 'workItems', 'messages', 'trims', 'outbox', 'keys'] as const;
export type OccasionalRows = Record<(typeof OCCASIONAL_PARTS)[number], string[]>;

const NEVER = Date.UTC(9999, 0);
const LAST_SEQUENCE = 2 ** 31 - 1;

const json = JSON.stringify;

export function occasionalRows(change: Change): OccasionalRows {
  const { after, effects, key } = change;
  const { id: caseId, tenant } = after;
  const rows: OccasionalRows = { gates: [], workItems: [], messages: [], trims: [], outbox: [], keys: [] };
  if (key) rows.keys.push(json({ caseId, ...key }));
  for (const { outbox } of effects) for (const entry of outbox) rows.outbox.push(json({ caseId, tenant, ...entry }));
  addMailboxes(rows, change);
  if (effects.some(({ gates, tasks }) => gates.size + tasks.size > 0)) addWork(rows, change);
  return rows;
}

export function withoutContent(gate: Gate): object {
  return copyOf(gate, { content: undefined });
}

function addMailboxes(rows: OccasionalRows, { before, after, bindings, effects }: Change): void {
  for (const { messages } of effects) {
    for (const { binding, session, sequence, input, contextVersion } of messages) {
      const item = after.items[binding];
      // The statement cannot delete what it inserts, so a message that is already through is left out.
      const wanted = item?.number === session && !item.ending && sequence > (item.session?.invocations ?? 0);
      if (wanted) rows.messages.push(json({ caseId: after.id, session, sequence, input, contextVersion }));
    }
  }
  for (const { index, executionMode } of bindings) {
    const old = before.items[index];
    const item = after.items[index];
    if (executionMode !== 'PERSISTENT' || !old?.session || old.ending) continue;
    const through = item?.number === old.number && !item.ending ? (item.session?.invocations ?? 0) : LAST_SEQUENCE;
    const trim = { caseId: after.id, session: old.number, after: old.session.invocations, through };
    if (trim.through > trim.after) rows.trims.push(json(trim));
  }
}

function addWork({ gates, workItems }: OccasionalRows, { before, after, effects }: Change): void {
  for (const gate of new Map(effects.flatMap((each) => [...each.gates])).values()) {
    gates.push(gateRow(after, gate, !before.gates.some(({ id }) => id === gate.id)));
    for (const item of gate.items) workItems.push(workItemRow(after, item));
  }
  const tasks: Effects['tasks'] = new Map();
  for (const [id, task] of effects.flatMap((each) => [...each.tasks])) tasks.set(id, { ...tasks.get(id), ...task });
  for (const { item, payload } of tasks.values()) workItems.push(workItemRow(after, item, payload));
}

function gateRow({ id: caseId, tenant }: CaseState, gate: Gate, opens: boolean): string {
  return json({
    caseId,
    number: numberOf(gate.id),
    tenant,
    status: gate.status,
    actionType: gate.content.action.actionType,
    voters: gate.votes.map(({ by }) => by.id),
    openedAt: gate.openedAt,
    data: withoutContent(gate),
    content: opens ? gate.content : undefined,
  });
}

function workItemRow({ id: caseId, tenant }: CaseState, item: WorkItem, payload?: JsonObject): string {
  const { seenBy, excluded, inboxOf, voters } = audienceOf(item);
  return json({
    caseId,
    number: numberOf(item.id),
    revision: item.revision,
    tenant,
    gate: item.gateId && numberOf(item.gateId),
    status: item.status,
    assignee: item.assignee?.id,
    seenBy,
    excluded,
    inboxOf,
    voters,
    createdAt: item.createdAt,
    dueAt: item.expiresAt ?? NEVER,
    closedAt: item.closedAt,
    data: item,
    payload,
  });
}
