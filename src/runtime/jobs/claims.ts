import { randomUUID } from 'node:crypto';
import { claimJob, type ClaimedJob } from '../../engine/case/jobs';
import type { Command } from '../../engine/case/step';
import type { Queryable } from '../../store/database';
import { findJobs, type Candidate, type Offer } from '../../store/job-queue';
import type { Pipeline } from '../pipeline';
import { copyJson, dateOf } from '../values';
import type { LeasedJob } from '../views';

/** How often a claim goes back for more, when other nodes take the jobs that it found. */
const ROUNDS = 4;
/** Jobs are claimed this many at a time, until their cases' contexts add up to BATCH_BYTES. */
const BATCH_JOBS = 32;
const BATCH_BYTES = 8 * 1024 * 1024;

export function claimCommand(binding: number, worker: string, leaseMs: number): Command<ClaimedJob | null> {
  return claimJob({ binding, worker, leaseMs, nonce: randomUUID() });
}

export function toLeasedJob({ job, lease }: ClaimedJob): LeasedJob {
  return Object.assign(job, {
    input: copyJson(job.input),
    state: copyJson(job.state),
    lastGate: job.lastGate && { ...job.lastGate },
    leaseExpiresAt: new Date(lease.expiresAt),
    deadlineAt: dateOf(lease.deadlineAt),
  });
}

/** Takes waiting jobs for a worker. */
export class Claims {
  /** The candidates that some claim on this node is after, which the others pass over. */
  private readonly sought = new Set<string>();

  constructor(
    private readonly database: Queryable,
    private readonly pipeline: Pipeline,
    private readonly clock: () => number,
  ) {}

  async take(offer: Offer, max: number, leaseMs: number): Promise<LeasedJob[]> {
    for (let round = 0; round < ROUNDS; round++) {
      const limit = max + this.sought.size;
      const found = await findJobs(this.database, offer, this.clock(), limit);
      const free = found.filter((candidate) => !this.sought.has(keyOf(candidate))).slice(0, max);
      const jobs = await this.claimAll(offer, free, leaseMs);
      if (jobs.length > 0 || (free.length === 0 && found.length < limit)) return jobs;
    }
    return [];
  }

  private async claimAll({ tenant, worker }: Offer, candidates: Candidate[], leaseMs: number): Promise<LeasedJob[]> {
    const keys = candidates.map(keyOf);
    for (const key of keys) this.sought.add(key);
    const jobs: LeasedJob[] = [];
    const errors: unknown[] = [];
    for (let bytes = 0; candidates.length > 0 && bytes < BATCH_BYTES && errors.length === 0;) {
      const claims = candidates.splice(0, BATCH_JOBS).map(async ({ caseId, binding }) => {
        const { result, loaded } = await this.pipeline.submit({
          caseId,
          tenant,
          command: claimCommand(binding, worker, leaseMs),
        });
        if (result) jobs.push(toLeasedJob(result));
        bytes += loaded.state.progress.contextBytes;
      });
      for (const claim of await Promise.allSettled(claims)) if (claim.status === 'rejected') errors.push(claim.reason);
    }
    for (const key of keys) this.sought.delete(key);
    // Jobs that were leased must reach their worker, whatever became of the others.
    if (jobs.length === 0 && errors.length > 0) throw errors[0];
    return jobs;
  }
}

function keyOf({ caseId, binding }: Candidate): string {
  return `${caseId}.${binding}`;
}
