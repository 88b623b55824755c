import { CasegateError, hasCode } from '../../common/errors';
import type { ClaimJobsInput, JobPort, ReadMailboxInput, ResultInput } from '../../common/job-port';
import type { ExecutionMode, JobReceipt, PlannedAction } from '../../common/worker';
import { failJob } from '../../engine/case/failures';
import { parseId } from '../../engine/case/ids';
import { findLease, LEASE_LOST, notOffered, releaseJob, requireMode, type LeaseCall } from '../../engine/case/jobs';
import { completeJob, emitOutput, type Receipt, type Report } from '../../engine/case/results';
import type { Command } from '../../engine/case/step';
import { extendLeases } from '../../store/leases';
import { readMessages, type StoredMessage } from '../../store/mailbox';
import type { Api } from '../api';
import { checkName, checkRange } from '../arguments';
import type { Core } from '../core';
import { Bell, topic } from '../topics';
import { copyJson, orThrow } from '../values';
import type { Lease, LeasedJob } from '../views';
import { longPoll, MAX_WAIT_MS } from './long-poll';
import { EVERY_TENANT } from './roster';

const ALL_MODES: ExecutionMode[] = ['TRANSIENT', 'REINVOKED', 'PERSISTENT'];
const MAX_LEASE_MS = 86_400_000;
const MAX_CAPABILITIES = 200;
const MAX_TOKENS = 1000;
/** A waiting worker looks this often, so that it stays seen. */
const LOOK_EVERY_MS = 15_000;

/** A remote worker's token, or with no tenant the server itself. */
export interface JobCaller {
  tenant: string | null;
  capabilities: readonly string[] | null;
  /** Throws unless the caller is a worker. */
  authorize(): void;
}

export type JobOperations = Pick<Api, keyof JobPort>;

export function jobOperations(core: Core, caller: JobCaller): JobOperations {
  const { tenant, capabilities } = caller;

  async function report(token: string, command: (call: LeaseCall) => Command<Receipt>): Promise<JobReceipt> {
    const { caseId, call } = leaseCall(caller, token);
    const done = await core.pipeline.submit({ caseId, tenant, command: command(call) }).catch(lostIfNotFound);
    const { refusal, ...receipt } = done.result;
    return orThrow(refusal ?? receipt);
  }

  return {
    claimJobs: async (input, signal) => ({ jobs: await claim(core, caller, input, signal) }),
    readMailbox: async (input, signal) => ({ messages: await readMailbox(core, caller, input, signal) }),
    completeJob: (input) =>
      report(input.token, (call) => completeJob({ ...reportOf(call, input), done: input.done === true })),
    emitOutput: (input) =>
      report(input.token, (call) =>
        emitOutput({
          ...reportOf(call, input),
          ackSequence: input.ackSequence ?? null,
          key: input.idempotencyKey ?? null,
        }),
      ),
    releaseJob: (token) => report(token, releaseJob),

    async failJob({ token, kind = 'ERROR', message }) {
      caller.authorize();
      if (kind !== 'ERROR') await core.roster.refresh();
      return report(token, (call) => failJob({ ...call, kind, message }));
    },

    async heartbeatJobs(tokens): Promise<Lease[]> {
      caller.authorize();
      checkRange(tokens.length, 'The number of tokens', 0, MAX_TOKENS);
      const leases = await extendLeases(core.database, { tenant, capabilities }, tokens, core.clock());
      for (const { worker: name, capability } of tenant === null ? [] : leases) {
        await core.roster.note({ tenant: tenant ?? EVERY_TENANT, name, capabilities: [capability], modes: null });
      }
      const expiries = new Map(leases.map(({ token, expiresAt }) => [token, expiresAt]));
      return tokens.map((token) => ({ token, held: expiries.has(token), expiresAt: expiries.get(token) ?? null }));
    },
  };
}

function leaseCall(caller: JobCaller, token: string): { caseId: string; call: LeaseCall } {
  caller.authorize();
  const { caseId, number } = orThrow(parseId('lease', token) ?? LEASE_LOST);
  return { caseId, call: { binding: number, token, capabilities: caller.capabilities } };
}

/** A token of another tenant, or of no case, holds no lease. */
function lostIfNotFound(error: unknown): never {
  throw hasCode(error, 'NOT_FOUND') ? new CasegateError(LEASE_LOST.code, LEASE_LOST.message) : error;
}

function reportOf(call: LeaseCall, { output, state, plannedAction }: ResultInput): Report {
  return {
    ...call,
    output: copyJson(output),
    state: copyJson(state),
    plannedAction: copyJson(plannedAction) as PlannedAction | null,
  };
}

async function claim(core: Core, caller: JobCaller, input: ClaimJobsInput, signal?: AbortSignal): Promise<LeasedJob[]> {
  caller.authorize();
  const { worker, max = 1, waitMs = 0, leaseMs = 30_000 } = input;
  const capabilities = [...new Set(input.capabilities)];
  checkName(worker, 'worker');
  checkRange(
    capabilities.length,
    'The number of capabilities',
    1,
    caller.tenant === null ? Infinity : MAX_CAPABILITIES,
  );
  for (const capability of capabilities) {
    checkName(capability, 'A capability');
    if (caller.capabilities?.includes(capability) === false) orThrow(notOffered(capability));
  }
  checkRange(max, 'max', 1, caller.tenant === null ? Infinity : core.limits.pageSize);
  checkRange(leaseMs, 'leaseMs', 1, MAX_LEASE_MS);
  checkRange(waitMs, 'waitMs', 0, Infinity);

  const offer = { tenant: caller.tenant, worker, capabilities, modes: [...new Set(input.executionModes ?? ALL_MODES)] };
  const bell = new Bell();
  const stops = capabilities.map((capability) => core.topics.listen(topic.jobs(capability), bell.ring));
  const reminder = waitMs > LOOK_EVERY_MS ? setInterval(bell.ring, LOOK_EVERY_MS) : undefined;
  const look = async (): Promise<LeasedJob[]> => {
    await core.roster.note({ tenant: caller.tenant ?? EVERY_TENANT, name: worker, capabilities, modes: offer.modes });
    return core.claims.take(offer, max, leaseMs);
  };
  try {
    return await longPoll({ ...waiting(core, caller, waitMs), bell, signal, look });
  } finally {
    clearInterval(reminder);
    for (const stop of stops) stop();
  }
}

function waiting(
  core: Core,
  { tenant }: JobCaller,
  waitMs: number,
): { waitMs: number; quota: Core['quotas']['longPolls'] | null } {
  return { waitMs: Math.min(waitMs, MAX_WAIT_MS), quota: tenant === null ? null : core.quotas.longPolls };
}

async function readMailbox(
  core: Core,
  caller: JobCaller,
  input: ReadMailboxInput,
  signal?: AbortSignal,
): Promise<StoredMessage[]> {
  const { token, afterSequence = 0, first = 50, waitMs = 0 } = input;
  const { caseId, call } = leaseCall(caller, token);
  checkRange(afterSequence, 'afterSequence', 0, 2 ** 31 - 1);
  checkRange(first, 'first', 1, caller.tenant === null ? Infinity : core.limits.pageSize);
  checkRange(waitMs, 'waitMs', 0, Infinity);
  const bell = new Bell();
  const watch = orThrow((await core.watches.join(caseId, caller.tenant, bell)) ?? LEASE_LOST);
  const look = async (): Promise<StoredMessage[]> => {
    const { definition, state } = await watch.peekOrRead();
    const held = orThrow(findLease({ definition, state, now: core.clock() }, call));
    orThrow(requireMode(held, 'PERSISTENT'));
    const { sent = 0, invocations = 0 } = held.item.session ?? {};
    const after = Math.max(afterSequence, invocations);
    if (state.status !== 'RUNNING' || after >= sent) return [];
    // No further than this state knows of: a later message may have come while the case was suspended.
    return readMessages(core.database, {
      caseId,
      session: held.item.number,
      after,
      first: Math.min(first, sent - after),
    });
  };
  try {
    return await longPoll({ ...waiting(core, caller, waitMs), bell, signal, look });
  } finally {
    core.watches.leave(watch, bell);
  }
}
