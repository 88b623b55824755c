import { runCli } from '../support/process';
import { FILES } from './support';

test('every file validates unchanged', async () => {
  expect(FILES).not.toHaveLength(0);
  const paths = FILES.map(({ file }) => `${process.env.CASEHUB_DEFINITIONS}/${file}`);
  expect(await runCli(['validate', ...paths])).toMatchObject({ code: 0 });
});
