import { setTimeout as sleep } from 'node:timers/promises';

// It runs inside the nodes and takes its time, so that a node holds leases when it is killed or frozen.
const inspector = {
  name: 'inspector',
  capabilities: ['inspect'],
  run: ({ input, attempt }) => sleep(300, { output: { n: input.n, attempt } }),
};

export default { workers: [inspector] };
