import { setTimeout as sleep } from 'node:timers/promises';

const START = 'mutation ($input: StartCaseInput!) { startCase(input: $input) { id } }';
const SIGNAL = 'mutation ($input: SignalCaseInput!) { signalCase(input: $input) { contextVersion } }';
const READ = 'query ($id: ID!) { case(id: $id) { context } }';
const INBOX = '{ inbox(first: 200) { nodes { caseId gate { id } } } }';
const APPROVE = 'mutation ($id: ID!) { approveGate(id: $id) { id } }';
const REJECT = 'mutation ($id: ID!) { rejectGate(id: $id, reason: "No") { id } }';

const MARKS = ['a', 'b', 'c'];

/** Starts a case, signals it three times at once and one of them again, and follows its context to the end. */
export async function runOrder({ call, network, told }, n) {
  const input = { definition: 'order', context: { n }, idempotencyKey: `order-${n}` };
  const { value: started } = await call(START, { input });
  if (!started) return;
  const order = { n, caseId: started.id, marks: [], read: null, feed: [] };
  told.orders.push(order);

  // `last` changes again if a signal is applied again.
  const signal = (mark) =>
    call(SIGNAL, {
      input: { caseId: started.id, patch: { marks: { [mark]: true }, last: mark }, idempotencyKey: mark },
    });
  async function write() {
    await Promise.all(MARKS.map(async (mark) => (await signal(mark)).value && order.marks.push(mark)));
    order.read = (await call(READ, { id: started.id })).value?.context;
    await signal(MARKS[n % MARKS.length]);
  }
  await Promise.all([write(), network.follow(started.id, order.feed)]);
}

/** Votes on whatever comes into the inbox, in a race with the other approvers. */
export async function runApprover({ call, spawn, told }, user, rejects) {
  const seen = new Set();
  async function vote({ caseId, gate }) {
    const approved = !rejects();
    const { value } = await call(approved ? APPROVE : REJECT, { id: gate.id }, { user, expected: ['GATE_CLOSED'] });
    if (value) told.votes.push({ caseId, user, approved });
  }
  for (; ; await sleep(250)) {
    const { value } = await call(INBOX, {}, { user });
    for (const item of value?.nodes ?? []) {
      if (!seen.has(item.gate.id)) spawn(vote(item));
      seen.add(item.gate.id);
    }
  }
}
