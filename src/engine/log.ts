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
  /** The event as JSON, made once for both the hash and the store. */
  json: string;
}

function chainHash(previous: string, text: string, key: string | undefined): string {
  const message = previous + text;
  return key === undefined ? hash('sha256', message) : createHmac('sha256', key).update(message).digest('hex');
}

// Spelled out in key order, because this runs for every event.
function canonicalEvent({ actor, at, binding, caseId, data, sequence, type }: Omit<CaseEvent, 'hash'>): string {
  const rest = JSON.stringify({ sequence, type }).slice(1);
  const middle = JSON.stringify({ at, binding, caseId }).slice(1, -1);
  return `{"actor":${canonical(actor)},${middle},"data":${canonical(data)},${rest}`;
}

/** Numbers and hashes new events, which follow `head`. */
export function seal(caseId: string, events: readonly NewEvent[], head: LogHead, key?: string): SealedEvent[] {
  let { sequence, hash } = head;
  let time = { ms: NaN, text: '' };
  return events.map(({ type, binding, actor, data, at }) => {
    if (at !== time.ms) time = { ms: at, text: new Date(at).toISOString() };
    const event = { caseId, sequence: ++sequence, type, binding, actor, data, at: time.text, hash } as CaseEvent;
    const text = canonicalEvent(event);
    event.hash = hash = chainHash(hash, text, key);
    return { event, json: `${text.slice(0, -1)},"hash":"${hash}"}` };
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
      event.sequence === ++this.events && event.hash === chainHash(this.hash, canonicalEvent(event), this.key);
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
