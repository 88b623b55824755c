import { CasegateError, hasCode, isRetryable, messageOf } from './errors';
import type { JobPort } from './job-port';
import { withRetries } from './retry';
import type { AnyWorker, Job, JobReceipt, RunContext, SessionContext, WorkerResult } from './worker';

const MAILBOX_WAIT_MS = 60_000;
const MESSAGE_CHARS = 2000;

/** One leased job: runs its worker's handler, and reports how that went. */
export class Attempt {
  private controller: AbortController | undefined;
  private acknowledged = 0;
  private inHand = 0;
  private emissions = 0;
  private abandon: ((outcome: WorkerResult) => void) | undefined;
  /** The handler is through, so the end of the lease is no longer news to it. */
  handled = false;
  aborted = false;

  constructor(
    readonly job: Job,
    private readonly port: JobPort,
  ) {}

  // Made on demand: most handlers never look, and a controller costs as much as a short job.
  get signal(): AbortSignal {
    this.controller ??= new AbortController();
    if (this.aborted) this.controller.abort(new CasegateError('LEASE_LOST', 'This job is no longer yours. Stop it.'));
    return this.controller.signal;
  }

  abort(): void {
    this.aborted = true;
    if (this.controller) void this.signal;
    this.abandon?.({});
  }

  /** Runs the handler until it ends or is aborted: one that hangs must not keep its worker's room for ever. */
  handle(worker: AnyWorker): Promise<WorkerResult | Error> {
    return new Promise((resolve) => {
      this.abandon = resolve;
      void this.run(worker).then(resolve);
    });
  }

  /** What the handler throws becomes an Error, to be reported like any other outcome. */
  private async run(worker: AnyWorker): Promise<WorkerResult | Error> {
    const { caseId, binding, capability, executionMode, input, state, attempt, idempotencyKey, sessionId, lastGate } =
      this.job;
    const signal = (): AbortSignal => this.signal;
    const common: RunContext<unknown, unknown> = {
      caseId,
      binding,
      capability,
      executionMode,
      input,
      state,
      attempt,
      idempotencyKey,
      sessionId,
      lastGate,
      get signal() {
        return signal();
      },
    };
    try {
      const result = await (worker.persistent ? worker.run(Object.assign(common, this.session())) : worker.run(common));
      return checkKeys(result ?? {}, RESULT);
    } catch (error) {
      return new Error(messageOf(error));
    } finally {
      this.handled = true;
    }
  }

  async report(outcome: WorkerResult | Error): Promise<void> {
    const { token } = this.job;
    if (this.aborted) return;
    if (outcome instanceof Error) return this.fail('ERROR', outcome.message);
    if ('declined' in outcome) return this.fail('DECLINED', outcome.declined);
    if ('failed' in outcome) return this.fail('FAILED', outcome.failed);
    try {
      await withRetries(() => this.port.completeJob({ token, ...outcome }), this);
    } catch (error) {
      if (hasCode(error, 'LEASE_LOST') || isRetryable(error)) return;
      // An oversized result must not fault its case, as running out of attempts would.
      await this.fail(hasCode(error, 'LIMIT_EXCEEDED') ? 'FAILED' : 'ERROR', messageOf(error));
    }
  }

  private async fail(kind: 'ERROR' | 'DECLINED' | 'FAILED', reason: string): Promise<void> {
    const message = String(reason).slice(0, MESSAGE_CHARS);
    try {
      await withRetries(() => this.port.failJob({ token: this.job.token, kind, message }), this);
    } catch (error) {
      if (!hasCode(error, 'LEASE_LOST')) throw error;
    }
  }

  private session(): Pick<SessionContext<unknown, unknown, unknown>, 'mailbox' | 'emit'> {
    return {
      mailbox: { [Symbol.asyncIterator]: () => this.messages() },
      emit: ({ acknowledge = true, ...emission }) => this.emit(emission, acknowledge),
    };
  }

  private async *messages(): AsyncGenerator<unknown> {
    const { token } = this.job;
    while (!this.aborted) {
      if (this.inHand > this.acknowledged) await this.emit({}, true);
      const input = { token, afterSequence: this.inHand, waitMs: MAILBOX_WAIT_MS };
      const page = await this.whileLeased(() => this.port.readMailbox(input, this.signal)).catch((error: unknown) => {
        if (!this.aborted) throw error;
      });
      for (const message of page?.messages ?? []) {
        if (this.aborted) return;
        if (this.inHand > this.acknowledged) await this.emit({}, true);
        this.inHand = message.sequence;
        yield message.input;
      }
    }
  }

  private async emit(emission: object, acknowledge: boolean): Promise<JobReceipt> {
    const { token } = this.job;
    const ackSequence = acknowledge && this.inHand > 0 ? this.inHand : null;
    const idempotencyKey = `${token}:${++this.emissions}`;
    const input = { ...checkKeys(emission, EMISSION), token, ackSequence, idempotencyKey };
    const receipt = await this.whileLeased(() => this.port.emitOutput(input));
    this.acknowledged = Math.max(this.acknowledged, ackSequence ?? 0);
    // A gate ends the lease. The handler starts again once it has closed.
    if (receipt.gateId !== null) this.abort();
    return receipt;
  }

  private async whileLeased<T>(call: () => Promise<T>): Promise<T> {
    try {
      return await withRetries(call, this);
    } catch (error) {
      if (hasCode(error, 'LEASE_LOST')) this.abort();
      throw error;
    }
  }
}

const EMISSION = {
  keys: ['output', 'plannedAction', 'state'],
  verb: 'emitted',
  advice: 'Emit { output }, with any of plannedAction, state and acknowledge. To end the session, return.',
};
const RESULT = {
  keys: [...EMISSION.keys, 'done', 'declined', 'failed'],
  verb: 'returned',
  advice: 'Return { output }, with any of plannedAction, state and done.',
};

// A misspelt `plannedAction` must never pass for a result that needs no approval.
function checkKeys(result: WorkerResult, { keys, verb, advice }: typeof RESULT): WorkerResult {
  const stray = typeof result === 'object' ? Object.keys(result).find((key) => !keys.includes(key)) : result;
  if (stray === undefined) return result;
  throw new Error(`The worker ${verb} "${stray}". ${advice}`);
}
