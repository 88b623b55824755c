// Leaves a case in mid-flight, with one of everything that is stored, and writes down what its clients still hold.
import { writeFileSync } from 'node:fs';
import { createCasegate } from '../../dist/src/index.js';

const AT = '2026-01-01T09:00:00.000Z';

const ORDER = `
name: order
version: 1.0.0
spec:
  capabilities:
    - { name: propose, inputProjection: '{ amount }' }
    - { name: tally, inputProjection: '{ item }' }
    - { name: count, inputProjection: '{ item }' }
    - { name: remind, inputProjection: '{ amount }' }
  bindings:
    - { name: propose, capability: propose, producedKeys: [payment] }
    - { name: tally, capability: tally, lifecycleScope: CASE, executionMode: REINVOKED }
    - { name: count, capability: count, lifecycleScope: CASE, executionMode: PERSISTENT }
    - { name: remind, capability: remind, on: { schedule: { after: PT1H } } }
    - { name: review, humanTask: { title: Review the order, candidateGroups: [finance], outcomes: [fine] } }
    - name: inspection
      subCase: { namespace: default, name: inspection, version: 1.0.0, inputMapping: '{ amount }', outputMapping: '{ inspected }' }
  completion:
    doneWhen: .payment and .tallied == 2 and .counted == 3 and .reminded and .review and .inspected`;

const INSPECTION = `
name: inspection
version: 1.0.0
spec:
  capabilities: [{ name: inspect }]
  bindings: [{ name: inspect, capability: inspect }]
  completion: { doneWhen: .inspected }`;

const POLICY = `
name: payments
rules: [{ actionType: pay, reason: Two people agree to a payment, candidateGroups: [finance], approvals: 2 }]`;

const casegate = await createCasegate({
  databaseUrl: process.env.DATABASE_URL,
  definitions: [ORDER, INSPECTION],
  policies: [POLICY],
  clock: () => Date.parse(AT),
});
const api = casegate.as({ id: 'first', groups: ['finance'], roles: ['operator', 'worker'] });
const claim = async (capability) =>
  (await api.claimJobs({ worker: 'remote', capabilities: [capability], waitMs: 10_000 })).jobs[0];

const context = { amount: 100, item: 'a' };
const { id: caseId } = await api.startCase({ definition: 'order', context, idempotencyKey: 'start' });
const plannedAction = { actionType: 'pay', description: 'Pay the order' };
const { gateId } = await api.completeJob({
  token: (await claim('propose')).token,
  output: { payment: 100 },
  plannedAction,
});
await api.approveGate({ id: gateId });
await api.completeJob({ token: (await claim('tally')).token, output: { tallied: 1 }, state: { runs: 1 } });
await api.emitOutput({
  token: (await claim('count')).token,
  output: { counted: 1 },
  state: { seen: 1 },
  ackSequence: 1,
});
for (const item of ['b', 'c']) await api.signalCase({ caseId, patch: { item }, idempotencyKey: item });
const inspection = await claim('inspect');
await casegate.close();

const manifest = { at: AT, caseId, gateId, childId: inspection.caseId, inspectionToken: inspection.token };
writeFileSync(process.argv[2], `${JSON.stringify(manifest, null, 2)}\n`);
