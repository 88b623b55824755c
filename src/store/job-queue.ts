import type { ExecutionMode } from '../common/worker';
import { ABSENT_AFTER_MS } from '../engine/case/jobs';
import type { Queryable } from './database';

export const FIND_JOBS = {
  name: 'find-jobs',
  text: `
    SELECT job.case_id AS "caseId", job.binding FROM unnest($1::text[]) AS wanted(capability),
    LATERAL (
      SELECT case_id, binding, available_at FROM casegate.plan_item p
      WHERE p.capability = wanted.capability AND available_at <= $2 AND mode = ANY ($3) AND tenant = coalesce($4, tenant)
        AND coalesce($5 <> ALL (avoid), true)
        AND (coalesce(routed_to, $5) = $5 OR NOT EXISTS (
          SELECT FROM casegate.worker w WHERE w.tenant IN ('', p.tenant) AND w.name = p.routed_to AND w.capability = p.capability
            AND w.last_seen_at > $2 - interval '${ABSENT_AFTER_MS} ms'))
      ORDER BY available_at LIMIT $6
    ) AS job
    ORDER BY job.available_at LIMIT $6`,
};

export interface Offer {
  /** Null for the server's own workers. */
  tenant: string | null;
  worker: string;
  capabilities: readonly string[];
  modes: readonly ExecutionMode[];
}

export interface Candidate {
  caseId: string;
  binding: number;
}

/** The jobs that have waited longest. These are only candidates: the claim itself is a command of the case. */
export function findJobs(connection: Queryable, offer: Offer, now: number, limit: number): Promise<Candidate[]> {
  return connection.query(FIND_JOBS, [
    offer.capabilities,
    new Date(now),
    offer.modes,
    offer.tenant,
    offer.worker,
    limit,
  ]);
}

const WITH_JOBS = {
  name: 'capabilities-with-jobs',
  text: `SELECT capability FROM unnest($1::text[]) AS wanted(capability),
    LATERAL (SELECT FROM casegate.plan_item p WHERE p.capability = wanted.capability AND available_at <= $2 LIMIT 1) AS job`,
};

export async function capabilitiesWithJobs(
  connection: Queryable,
  capabilities: string[],
  now: number,
): Promise<string[]> {
  const rows = await connection.query<{ capability: string }>(WITH_JOBS, [capabilities, new Date(now)]);
  return rows.map(({ capability }) => capability);
}
