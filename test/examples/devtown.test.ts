import config from '../../examples/devtown/casegate.config';
import { serveExample, type Example } from './support';

let devtown: Example;
beforeAll(async () => void (devtown = await serveExample('devtown', config)));
const maintainer = (user: string) => devtown.member('maintainers', user);

test('production needs two maintainers, and neither the author nor whoever asked', async () => {
  const { gate, ending } = await devtown.start();
  const { id } = await gate();
  for (const barred of [devtown.context.change.author, 'operator']) {
    await expect(maintainer(barred).approve(id)).rejects.toMatchObject({ code: 'FORBIDDEN' });
  }
  expect(await maintainer('first').approve(id)).toMatchObject({ status: 'PENDING' });
  await maintainer('second').approve(id);
  expect(await ending()).toMatchObject({
    outcome: 'success',
    context: { release: { steps: ['migrate', 'restart'] }, rollout: { commit: '4f2a9c1' } },
  });
});

test('one rejection stops the deploy, even after an approval', async () => {
  const { gate, ending } = await devtown.start();
  const { id } = await gate();
  await maintainer('first').approve(id);
  await maintainer('second').reject(id);
  const ended = await ending();
  expect(ended).toMatchObject({ status: 'CANCELLED', outcome: 'abandoned' });
  expect(ended.context).not.toHaveProperty('rollout');
});

test('staging needs nobody', async () => {
  const { ending } = await devtown.start({ environment: 'staging' });
  expect(await ending()).toMatchObject({ outcome: 'success' });
});
