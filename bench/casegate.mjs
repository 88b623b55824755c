// Casegate through createCasegate. The driver learns of a run's end from its feed, after the commit.
import { DONE_SQL, DRIVER, embeddedWorkloads, openCasegate } from './app.mjs';
import { bench } from './harness.mjs';

await bench({
  name: 'casegate',
  knobs: {},
  doneSql: DONE_SQL,
  async open() {
    const casegate = await openCasegate();
    return { ...embeddedWorkloads(casegate.as(DRIVER)), close: () => casegate.close() };
  },
});
