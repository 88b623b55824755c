import config from '../../examples/openclaw/casegate.config';
import { itemFor, serveExample, type Example } from './support';

let openclaw: Example;
beforeAll(async () => void (openclaw = await serveExample('openclaw', config)));
const owner = () => openclaw.member('agent-owners');

test('the call is classified, and not what the agent says about it', async () => {
  const { id, gate, ending } = await openclaw.start();
  const held = await gate();
  expect(held.action.parameters).toEqual({ tool: 'delete_files', arguments: { folder: 'downloads' } });
  expect((await itemFor(owner(), id)).gate.reversible).toBe(false);
  await owner().approve(held.id);
  expect(await ending()).toMatchObject({ outcome: 'success', context: { result: { ran: 'delete_files' } } });
});

test('the agent revises its call from the reason for a rejection', async () => {
  const { id, gate, ending } = await openclaw.start();
  await owner().reject((await gate()).id, 'Archive them instead');
  const item = await itemFor(owner(), id);
  expect(item).toMatchObject({ payload: { lastRejection: 'Archive them instead' }, gate: { reversible: true } });
  await owner().approve(item.gate.id);
  expect((await ending()).context.result.ran).toBe('archive_files');
});

test('a third rejection stops the agent', async () => {
  const { gate, ending } = await openclaw.start();
  for (let round = 0; round < 3; round++) await owner().reject((await gate()).id);
  const ended = await ending();
  expect(ended).toMatchObject({ status: 'CANCELLED', outcome: 'stopped' });
  expect(ended.context).not.toHaveProperty('result');
});

test('listing files needs nobody', async () => {
  const { ending } = await openclaw.start({ task: { goal: 'See what is there', folder: 'downloads' } });
  expect((await ending()).context.result.ran).toBe('list_files');
});
