import { Duration } from 'luxon';
import { MAX_DURATION_MS } from './limits';

/** Milliseconds in a positive ISO 8601 duration of at most 100 years, else null. A month is 30 days. */
export function parseDuration(text: string): number | null {
  const ms = Math.round(Duration.fromISO(text.trim().toUpperCase()).toMillis());
  return ms > 0 && ms <= MAX_DURATION_MS ? ms : null;
}
