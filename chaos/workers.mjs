import { setTimeout as sleep } from 'node:timers/promises';
import { LEASE_MS } from './cluster.mjs';

const CLAIM = `mutation ($input: ClaimJobsInput!) {
  claimJobs(input: $input) { jobs { token caseId binding input state attempt idempotencyKey } } }`;
const HEARTBEAT = 'mutation ($tokens: [ID!]!) { heartbeatJobs(tokens: $tokens) { held } }';
const COMPLETE = 'mutation ($input: CompleteJobInput!) { completeJob(input: $input) { gateId } }';
const EMIT = 'mutation ($input: EmitOutputInput!) { emitOutput(input: $input) { gateId } }';
const READ = `mutation ($token: ID!, $after: Int!) {
  readMailbox(token: $token, afterSequence: $after, waitMs: 5000) { messages { sequence input } } }`;

const STALL_EVERY = 10;

/** Remote workers. Every output names its attempt and its token, so that the checker can tell whose was recorded. */
export class Workers {
  #held = new Set();
  #stalls = new Map();

  constructor({ call, spawn, told }) {
    Object.assign(this, { call, spawn, told });
  }

  start() {
    for (const capability of ['propose', 'pay', 'tally', 'count']) {
      // Two, so that one which waits on a frozen node does not stop the work.
      for (let i = 0; i < 2; i++) this.spawn(this.#claimForEver(capability));
    }
    this.spawn(this.#beatForEver());
  }

  async #claimForEver(capability) {
    const input = { worker: capability, capabilities: [capability], max: 50, waitMs: 2000, leaseMs: LEASE_MS };
    for (;;) {
      const { value } = await this.call(CLAIM, { input });
      for (const job of value?.jobs ?? []) {
        this.#held.add(job.token);
        this.spawn(this[capability](job).finally(() => this.#held.delete(job.token)));
      }
    }
  }

  async #beatForEver() {
    for (;;) {
      await sleep(LEASE_MS / 5, undefined, { ref: false });
      this.spawn(this.call(HEARTBEAT, { tokens: [...this.#held].slice(0, 1000) }));
    }
  }

  propose(job) {
    return this.#report(COMPLETE, job, {}, { plannedAction: { actionType: 'pay', description: 'Pay the order' } });
  }

  /** Some stall past their lease, and report just after another attempt has taken the job. */
  async pay(job) {
    this.told.payments.push({ caseId: job.caseId, key: job.idempotencyKey });
    const stalled = this.#stalls.get(job.caseId);
    if (!stalled && job.input.n % STALL_EVERY === 0) {
      this.#held.delete(job.token);
      let late;
      return void this.#stalls.set(job.caseId, () => (late ??= this.#report(COMPLETE, job, {})));
    }
    await stalled?.();
    await this.#report(COMPLETE, job, {});
  }

  tally(job) {
    const runs = (job.state?.runs ?? 0) + 1;
    return this.#report(COMPLETE, job, { runs, marks: Object.keys(job.input.marks).length }, { state: { runs } });
  }

  async count(job) {
    for (let runs = job.state?.runs ?? 0, after = 0; ;) {
      const { value } = await this.call(READ, { token: job.token, after }, { expected: ['LEASE_LOST'] });
      if (!value) return;
      for (const { sequence, input } of value.messages) {
        const output = { runs: ++runs, marks: Object.keys(input.marks).length };
        const more = { state: { runs }, ackSequence: sequence, idempotencyKey: `${job.attempt}.${sequence}` };
        if (!(await this.#report(EMIT, job, output, more))) return;
        after = sequence;
      }
    }
  }

  async #report(mutation, { caseId, binding, token, attempt }, fields, more) {
    const output = { ...fields, attempt, token };
    const input = { token, output, ...more };
    const { value, repeated } = await this.call(mutation, { input }, { expected: ['LEASE_LOST'] });
    if (value) this.told.results.push({ caseId, binding, output });
    else if (!repeated) this.told.refusedResults.push({ caseId, binding, output });
    return value;
  }
}
