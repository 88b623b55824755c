import { defineWorker } from '../../src';
import { WorkerPool } from '../../src/common/worker-pool';
import { eventually, type Data } from '../support/harness';

// A real node cannot be made to commit at just this moment.
test('a job whose room was taken while it was being claimed is handed back, and not run', async () => {
  const run = jest.fn();
  const answers: ((answer: Data) => void)[] = [];
  const port: Data = {
    claimJobs: () => new Promise((resolve) => answers.push(resolve)),
    releaseJob: jest.fn(async () => ({})),
  };
  const workers = [defineWorker({ name: 'solo', capabilities: ['work'], concurrency: 1, run })];
  const pool = new WorkerPool({ workers, port, leaseMs: 60_000, graceMs: 0, onError: () => {} });
  pool.start();
  const answer = await eventually(() => answers[0] ?? null);
  pool.seats[0].busy++;
  answer({ jobs: [{ token: 'late', caseId: 'case' }] });
  await eventually(() => port.releaseJob.mock.calls.length > 0);
  await pool.stop();
  expect([port.releaseJob.mock.calls, run.mock.calls]).toEqual([[['late']], []]);
});
