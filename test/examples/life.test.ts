import config from '../../examples/life/casegate.config';
import { completeTask, itemFor, serveExample, type Example } from './support';

let life: Example;
beforeAll(async () => void (life = await serveExample('life', config)));

test('the cheapest offer is bought once an adult agrees, and its delivery is confirmed', async () => {
  const { id, gate, ending } = await life.start();
  await life.member('household-adults').approve((await gate()).id);

  const atHome = life.member('household');
  const task = await itemFor(atHome, id);
  expect(task.title).toBe('Confirm the delivery: Washing machine');
  await expect(completeTask(atHome, task.id, { condition: 'fine' })).rejects.toMatchObject({ code: 'BAD_USER_INPUT' });
  await completeTask(atHome, task.id, { condition: 'good' });
  expect(await ending()).toMatchObject({
    outcome: 'success',
    context: { purchase: { shop: 'Corner shop' }, receipt: { paid: 429 }, delivery: { condition: 'good' } },
  });
});

test('nothing is bought after a rejection', async () => {
  const { gate, ending } = await life.start();
  await life.member('household-adults').reject((await gate()).id);
  const ended = await ending();
  expect(ended).toMatchObject({ status: 'CANCELLED', outcome: 'dropped' });
  expect(ended.context).not.toHaveProperty('receipt');
});

test('100 needs nobody, and delivery counts toward it', async () => {
  const small = await life.start({ offers: [{ shop: 'Market', price: 95, delivery: 5 }] });
  expect((await small.until(({ context }) => context.receipt)).context.receipt.paid).toBe(100);
  const over = await life.start({ offers: [{ shop: 'Market', price: 95, delivery: 6 }] });
  expect((await over.gate()).action.parameters.amount).toBe(101);
});
