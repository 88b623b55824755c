import { Cron } from 'croner';
import { IANAZone } from 'luxon';
import { Problem, scalar } from '../document/shape';

/** With no callback, croner only calculates: it sets no timer and reads no clock. */
export function cronSchedule(pattern: string, timezone: string): { nextAfter(ms: number): number | null } {
  const cron = new Cron(pattern, { timezone, sloppyRanges: true });
  return { nextAfter: (ms) => cron.nextRun(new Date(ms))?.getTime() ?? null };
}

export const cronPattern = scalar('five cron fields, or six with seconds first', { type: 'string' }, (text) => {
  const fields = text.trim().split(/\s+/);
  // croner would take a pattern with a colon for a date.
  if (fields.length < 5 || fields.length > 6 || text.includes(':')) return undefined;
  const pattern = fields.join(' ').toUpperCase();
  try {
    const first = cronSchedule(pattern, 'UTC').nextAfter(0);
    return first === null ? new Problem('names a date that never comes. Check its day and month.') : pattern;
  } catch (error) {
    return new Problem(`is not a cron pattern: ${(error as Error).message.replace('CronPattern: ', '')}`);
  }
});

export const timezone = scalar('an IANA time zone, such as Europe/Paris or UTC', { type: 'string' }, (text) =>
  IANAZone.isValidZone(text) ? text : undefined,
);
