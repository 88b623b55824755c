import { setTimeout as sleep } from 'node:timers/promises';

export const PATIENCE_MS = 20_000;

/** Calls `check` until it neither throws nor gives `false` or `null`, and returns what it gave. */
export async function eventually<Value>(check: () => Value | Promise<Value>, timeoutMs = PATIENCE_MS) {
  const deadline = Date.now() + timeoutMs;
  for (let pauseMs = 5; ; pauseMs = Math.min(pauseMs * 1.5, 100)) {
    try {
      const value = await check();
      if (value !== false && value !== null) return value as Exclude<Value, false | null>;
      throw new Error(`Still ${value} after ${timeoutMs} ms: ${check}`);
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
    await sleep(pauseMs);
  }
}
