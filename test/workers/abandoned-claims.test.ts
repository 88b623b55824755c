import { startNode } from '../support/harness';

const DEFINITION = 'name: one\nversion: 1\nspec: { bindings: [{ name: work, capability: work }] }';

test('a job claimed for a caller who has gone is handed back at no cost', async () => {
  const node = await startNode({ definitions: [DEFINITION] });
  await node.as().start('one');
  const caller = new AbortController();
  const worker = node.casegate.as({ id: 'leaver', roles: ['worker'] });
  const claim = worker.claimJobs({ worker: 'leaver', capabilities: ['work'] }, caller.signal);
  caller.abort();
  expect(await claim).toEqual({ jobs: [] });
  expect(await node.as().claim('work', { waitMs: 0 })).toMatchObject({ attempt: 1 });
});

test('a crowd of long polls shares out the jobs, each to one of them', async () => {
  const node = await startNode({ definitions: [DEFINITION] });
  const api = node.casegate.as({ id: 'crowd', roles: ['worker', 'operator'] });
  const claims = Array.from({ length: 300 }, (_, i) =>
    api.claimJobs({ worker: `worker-${i % 30}`, capabilities: ['work'], waitMs: 30_000 }),
  );
  const cases = await Promise.all(claims.map(() => api.startCase({ definition: 'one' })));
  const claimed = (await Promise.all(claims)).flatMap(({ jobs }) => jobs.map(({ caseId }) => caseId));
  expect(claimed.sort()).toEqual(cases.map(({ id }) => id).sort());
});
