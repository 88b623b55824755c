import { makeVar } from '@apollo/client';
import { useReactiveVar } from '@apollo/client/react';
import type { ReactNode } from 'react';
import { Icon } from './icon';

const MINUTE_MS = 60_000;
const HOUR_MS = 60 * MINUTE_MS;
const DAY_MS = 24 * HOUR_MS;

const nowVar = makeVar(Date.now());
setInterval(() => nowVar(Date.now()), 1000);

const inFull = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'long' });
const timeOfDay = new Intl.DateTimeFormat(undefined, { timeStyle: 'medium', hourCycle: 'h23' });
const dayOfYear = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium' });

function span(ms: number): string {
  if (ms < MINUTE_MS) return `${Math.floor(ms / 1000)} s`;
  if (ms < HOUR_MS) return `${Math.floor(ms / MINUTE_MS)} min`;
  if (ms < DAY_MS) return `${Math.floor(ms / HOUR_MS)} h ${Math.floor((ms % HOUR_MS) / MINUTE_MS)} min`;
  return `${Math.floor(ms / DAY_MS)} d ${Math.floor((ms % DAY_MS) / HOUR_MS)} h`;
}

function Time({ at, className, children }: { at: string; className?: string; children: ReactNode }): ReactNode {
  return (
    <time className={className} dateTime={at} title={inFull.format(new Date(at))}>
      {children}
    </time>
  );
}

export function TimeLeft({ until }: { until: string }): ReactNode {
  const leftMs = Date.parse(until) - useReactiveVar(nowVar);
  return (
    <Time at={until} className={leftMs < HOUR_MS ? 'time-left urgent' : 'time-left'}>
      <Icon name="clock" />
      {leftMs > 0 ? `${span(leftMs)} left` : 'Time is up'}
    </Time>
  );
}

export function Ago({ at }: { at: string }): ReactNode {
  const agoMs = useReactiveVar(nowVar) - Date.parse(at);
  return <Time at={at}>{agoMs < MINUTE_MS ? 'just now' : `${span(agoMs)} ago`}</Time>;
}

export function TimeOfDay({ at }: { at: string }): ReactNode {
  return <Time at={at}>{timeOfDay.format(new Date(at))}</Time>;
}

export function dayOf(at: string): string {
  return dayOfYear.format(new Date(at));
}
