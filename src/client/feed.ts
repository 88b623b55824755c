import { CasegateError, hasCode } from '../common/errors';
import { backoffMs, pause } from '../common/retry';
import type { Operation } from './operation';
import type { Socket } from './socket';

const MAX_UNREAD = 10_000;
const MAX_REFUSALS = 5;

/** Starts when it is first read. Leaving a `for await` loop, or `return()`, ends it at once. */
export type Feed<Message> = AsyncIterableIterator<Message>;

export interface WatchOptions {
  /** Told why the feed broke, each time before it tries again. */
  onRetry?: (error: CasegateError) => void;
}

/** A generator ignores `return()` until it next yields, so `stop` wakes it first. */
export function interruptible<Message>(generator: AsyncGenerator<Message>, stop: () => void): Feed<Message> {
  return {
    next: () => generator.next(),
    return() {
      stop();
      return generator.return(undefined);
    },
    [Symbol.asyncIterator]() {
      return this;
    },
  };
}

/** The messages of one subscription. Whatever arrived before an error is read before it is thrown. */
export async function* receive<Data>(socket: Socket, operation: Operation, signal: AbortSignal): AsyncGenerator<Data> {
  const unread: Data[] = [];
  let ending: { error?: CasegateError } | undefined;
  let wake = (): void => undefined;
  const end = (error?: CasegateError): void => {
    ending ??= { error };
    wake();
  };
  const stop = (error?: CasegateError): void => {
    unsubscribe();
    end(error);
  };
  const unsubscribe = socket.subscribe(operation, {
    next(data) {
      // A browser cannot slow the sender down, so only leaving bounds the memory.
      if (unread.push(data as Data) < MAX_UNREAD) return wake();
      stop(new CasegateError('OVERLOADED', `${MAX_UNREAD} messages were waiting to be read. Subscribe again.`));
    },
    end,
  });
  const abort = (): void => stop();
  signal.addEventListener('abort', abort);
  try {
    while (!signal.aborted) {
      if (unread.length > 0) yield unread.shift() as Data;
      else if (ending?.error) throw ending.error;
      else if (ending) return;
      else await new Promise<void>((resolve) => (wake = resolve));
    }
  } finally {
    signal.removeEventListener('abort', abort);
    unsubscribe();
  }
}

/** Calls `open` again after each failure that may pass, until a subscription completes. */
export async function* resuming<Data>(
  open: () => AsyncIterable<Data>,
  signal: AbortSignal,
  { onRetry }: WatchOptions,
): AsyncGenerator<Data> {
  let failures = 0;
  let refusals = 0;
  while (!signal.aborted) {
    try {
      for await (const data of open()) {
        failures = refusals = 0;
        yield data;
      }
      return;
    } catch (error) {
      if (!hasCode(error, 'UNAUTHENTICATED', 'UNAVAILABLE', 'OVERLOADED')) throw error;
      if (error.code === 'UNAUTHENTICATED') {
        // A quiet feed can outlive any number of tokens, each of them accepted.
        if (error.details.accepted) failures = refusals = 0;
        else if (++refusals >= MAX_REFUSALS) throw error;
      }
      onRetry?.(error);
      await pause(backoffMs(failures++), signal);
    }
  }
}
