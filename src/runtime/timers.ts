import { wake } from '../engine/case/decide';
import { expireLease } from '../engine/case/failures';
import { findDueCases, type DueCase } from '../store/cases';
import { capabilitiesWithJobs } from '../store/job-queue';
import { revokeOverdue } from '../store/leases';
import type { Core } from './core';
import { topic } from './topics';

// Every node runs these. The revision check makes it harmless for two to find the same thing.

const BATCH = 200;

/** Waits for all, so that one case's failure holds up no other, and then throws the first. */
async function all(tasks: Promise<unknown>[]): Promise<void> {
  await Promise.allSettled(tasks);
  await Promise.all(tasks);
}

export async function wakeDueCases({ database, pipeline, clock }: Core, signal: AbortSignal): Promise<void> {
  const now = clock();
  const wakes: Promise<unknown>[] = [];
  for (let last: DueCase | undefined; !signal.aborted;) {
    const due = await findDueCases(database, now, last, BATCH);
    const batch = due.map(({ id }) =>
      pipeline.submit({ caseId: id, tenant: null, command: wake }).then(() => undefined),
    );
    await Promise.allSettled(batch);
    wakes.push(...batch);
    if (due.length < BATCH) break;
    last = due.at(-1);
  }
  await Promise.all(wakes);
}

export async function expireLeases({ database, pipeline, roster, clock }: Core, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    const overdue = await revokeOverdue(database, clock(), BATCH);
    if (overdue.length > 0) await roster.refresh();
    await all(
      overdue.map(({ caseId, ...lease }) => pipeline.submit({ caseId, tenant: null, command: expireLease(lease) })),
    );
    if (overdue.length < BATCH) return;
  }
}

/** For retries that have come due, and hints that were lost. */
export async function announceJobs({ database, topics, clock }: Core): Promise<void> {
  const wanted = topics.subjects('jobs');
  if (wanted.length === 0) return;
  for (const capability of await capabilitiesWithJobs(database, wanted, clock())) topics.ring(topic.jobs(capability));
}

export async function pollFeeds({ watches, topics }: Core): Promise<void> {
  for (const tenant of topics.subjects('inbox')) topics.ring(topic.inbox(tenant));
  await watches.refreshAll();
}
