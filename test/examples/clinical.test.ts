import config from '../../examples/clinical/casegate.config';
import { HOUR_MS, itemFor, serveExample, type Example } from './support';

let clinical: Example;
beforeAll(async () => void (clinical = await serveExample('clinical', config)));

test('a dose is charted once a physician, shown the reading, approves it', async () => {
  const { id, ending } = await clinical.start();
  const physician = clinical.member('physicians');
  const item = await itemFor(physician, id);
  expect(item.payload).toEqual(clinical.context);
  await physician.approve(item.gate.id);
  expect(await ending()).toMatchObject({ outcome: 'success', context: { chartEntry: { doseMg: 125 } } });
});

test('a rejection leaves the chart alone', async () => {
  const { gate, ending } = await clinical.start();
  await clinical.member('physicians').reject((await gate()).id);
  const ended = await ending();
  expect(ended).toMatchObject({ status: 'COMPLETED', outcome: 'unchanged' });
  expect(ended.context).not.toHaveProperty('chartEntry');
});

test('a dose that is amended to double needs a pharmacist too', async () => {
  const { gate, ending } = await clinical.start();
  const { id, heldOutput } = await gate();
  const physician = clinical.member('physicians');
  const { amendGate } = await physician.query(
    'mutation ($input: AmendGateInput!) { amendGate(input: $input) { id } }',
    {
      input: { id, heldOutput: { order: { ...heldOutput.order, doseMg: 200 } }, comment: 'Still symptomatic' },
    },
  );
  expect(await physician.approve(amendGate.id)).toMatchObject({ status: 'PENDING' });
  await clinical.member('pharmacists').approve(amendGate.id);
  expect((await ending()).context.chartEntry.doseMg).toBe(200);
});

test('the physician on call is asked after two hours, and the case faults after eight', async () => {
  const { id, gate, ending } = await clinical.start();
  const { id: gateId } = await gate();
  clinical.node.clock.advance(2 * HOUR_MS);
  expect((await itemFor(clinical.member('on-call-physicians'), id)).gate.id).toBe(gateId);
  clinical.node.clock.advance(6 * HOUR_MS);
  expect(await ending()).toMatchObject({ status: 'FAULTED' });
});
