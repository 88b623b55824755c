import { createHmac, hash } from 'node:crypto';
import type { EventData, EventType, NewEvent } from './case/events';
import type { Actor } from './case/state';
import { canonical } from './storable';

/** An event in a case's log. `at` is ISO 8601 in UTC, with milliseconds. */
export type CaseEvent = {
  [Type in EventType]: {
    caseId: string;
    sequence: number;
    type: Type;
    binding: string | null;
    actor: Actor;
    data: EventData[Type];
    at: string;
    hash: string;
  };
}[EventType];

/** The end of a log. */
export interface LogHead {
  sequence: number;
  hash: string;
}

export const EMPTY_LOG: LogHead = { sequence: 0, hash: '' };

export interface SealedEvent {
  event: CaseEvent;
  /** In milliseconds. */
  at: number;
  /** As JSON, made once for both the hash and the store. */
  actor: string;
  data: string;
}

function chainHash(previous: string, text: string, key: string | undefined): string {
  const message = previous + text;
  return key === undefined ? hash('sha256', message) : createHmac('sha256', key).update(message).digest('hex');
}

const json = JSON.stringify;

// Spelled out in key order around the parts that are canonical already, because this runs for every event.
function canonicalEvent({ at, binding, caseId, sequence, type }: CaseEvent, actor: string, data: string): string {
  const middle = `"at":${json(at)},"binding":${json(binding)},"caseId":${json(caseId)}`;
  return `{"actor":${actor},${middle},"data":${data},"sequence":${sequence},"type":${json(type)}}`;
}

/** Numbers and hashes new events, which follow `head`. */
export function seal(caseId: string, events: readonly NewEvent[], head: LogHead, key?: string): SealedEvent[] {
  let { sequence, hash } = head;
  let time = { ms: NaN, text: '' };
  return events.map(({ type, binding, actor, data, at }) => {
    if (at !== time.ms) time = { ms: at, text: new Date(at).toISOString() };
    const event = { caseId, sequence: ++sequence, type, binding, actor, data, at: time.text, hash } as CaseEvent;
    const sealed = {
      event,
      at,
      actor: json({ id: actor.id, kind: actor.kind, name: actor.name }),
      data: canonical(data),
    };
    event.hash = hash = chainHash(hash, canonicalEvent(event, sealed.actor, sealed.data), key);
    return sealed;
  });
}

export interface AuditCheck {
  intact: boolean;
  events: number;
  /** Of the last event that was read. */
  headHash: string;
  firstBrokenSequence: number | null;
}

/** Checks a log one event at a time, in constant memory. */
export class LogChecker {
  private events = 0;
  private hash = '';
  private firstBroken: number | null = null;

  constructor(private readonly key?: string) {}

  /** Whether the log is still intact with this event. */
  add(event: CaseEvent): boolean {
    const fits =
      event.sequence === ++this.events &&
      event.hash ===
        chainHash(this.hash, canonicalEvent(event, canonical(event.actor), canonical(event.data)), this.key);
    if (!fits) this.firstBroken ??= this.events;
    this.hash = event.hash;
    return this.firstBroken === null;
  }

  /** `head` is where the log is known to end, which shows a cut or added tail. */
  finish(head: LogHead): AuditCheck {
    if (head.sequence !== this.events) this.firstBroken ??= Math.min(head.sequence, this.events) + 1;
    else if (head.hash !== this.hash) this.firstBroken ??= this.events;
    const { events, hash: headHash, firstBroken: firstBrokenSequence } = this;
    return { intact: firstBrokenSequence === null, events, headHash, firstBrokenSequence };
  }
}
