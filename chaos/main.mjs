// Runs cases on three nodes while breaking things, and then checks that nothing was lost. Exits with 1 if it was.
import { createHash, randomInt } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Option, program } from 'commander';
import { copyBuild, SABOTAGE } from './build-copy.mjs';
import { check, FINDINGS } from './checker.mjs';
import { Cluster } from './cluster.mjs';
import { planFaults } from './faults.mjs';
import { Network } from './network.mjs';
import { runApprover, runOrder } from './people.mjs';
import { Workers } from './workers.mjs';

const CASES_AT_ONCE = 100;

const whole = (text) => (/^\d+$/.test(text) ? Number(text) : program.error(`"${text}" is not a whole number.`));
const options = program
  .name('npm run chaos --')
  .option('--cases <count>', 'cases to run, each with a sub-case', whole, 2000)
  .option('--rounds <count>', 'times that each kind of fault strikes', whole, 4)
  .option('--seed <number>', 'decides the order, victims and delays of the faults', whole, randomInt(1e6))
  .option('--patience <seconds>', 'gives up when no case has ended for this long', whole, 120)
  .option('--minutes <count>', 'gives up after this long in all', whole, 20)
  .addOption(new Option('--sabotage <part>', 'breaks a copy of the server').choices(Object.keys(SABOTAGE)))
  .parse()
  .opts();
if (options.cases < Math.max(1, 10 * options.rounds)) program.error('Give at least one case, and 10 for each round.');

/** Numbers from 0 up to 1. Each purpose has its own, so that the clients' timing cannot change the faults. */
function seeded(purpose) {
  let count = 0;
  return () => createHash('md5').update(`${options.seed} ${purpose} ${count++}`).digest().readUInt32BE() / 2 ** 32;
}

async function drive(cluster, stop) {
  const network = new Network(cluster, seeded('network'), stop.signal);
  const run = {
    cluster,
    network,
    faults: {},
    told: { orders: [], results: [], refusedResults: [], votes: [], payments: [] },
    spawn: (task) => void task.catch((error) => stop.abort(error)),
    async call(query, variables, { user, expected = [] } = {}) {
      const answer = await network.call(query, variables, user);
      if (answer.refusal && !expected.includes(answer.refusal)) cluster.mishaps.push(`${answer.refusal}: ${query}`);
      return answer;
    },
  };
  const giveUp = (ms, why) => setTimeout(() => stop.abort(why), ms).unref();
  const idle = giveUp(options.patience * 1000, `No case has ended for ${options.patience} s.`);
  giveUp(options.minutes * 60_000, `${options.minutes} minutes have passed.`);

  new Workers(run).start();
  const doubt = seeded('votes');
  for (const user of ['first', 'second', 'third']) run.spawn(runApprover(run, user, () => doubt() < 0.05));
  const faults = planFaults(run, options, seeded('faults'));
  let next = 0;
  async function lane() {
    for (let n = next++; n < options.cases; n = next++) {
      await faults.before(n);
      await runOrder(run, n);
      idle.refresh();
    }
  }
  const lanes = Array.from({ length: CASES_AT_ONCE }, lane);
  const stopped = once(stop.signal, 'abort');
  run.spawn(Promise.all([...lanes, faults.over]).then(() => stop.abort('done')));
  await stopped;
  if (stop.signal.reason !== 'done') cluster.mishaps.push(`Gave up: ${stop.signal.reason.stack ?? stop.signal.reason}`);
  return run;
}

function print({ told, network, faults, cluster }, { findings, ...stored }, seconds) {
  console.table({
    seconds,
    ...faults,
    'cases and sub-cases': stored.cases,
    events: stored.events,
    calls: network.counts.calls,
    'tries repeated': network.counts.retries,
    'results acknowledged': told.results.length,
    'late results refused': told.refusedResults.length,
    'votes acknowledged': told.votes.length,
    'leases lost': stored.lostLeases,
    'feed messages': told.orders.reduce((sum, { feed }) => sum + feed.length, 0),
    'feeds resumed': network.counts.resumedFeeds,
  });
  const detailsOf = (kind) =>
    findings.filter((finding) => finding.kind === kind).map(({ caseId, detail }) => `${caseId}: ${detail}`);
  const lists = Object.entries(FINDINGS).map(([kind, title]) => [title, detailsOf(kind)]);
  for (const [title, details] of [...lists, ['unexpected error', cluster.mishaps]]) {
    console.log(
      `${details.length > 0 ? 'FAILED' : 'none  '} ${title}${details.length > 0 ? `: ${details.length}` : ''}`,
    );
    for (const detail of details.slice(0, 5)) console.log(`         ${detail}`);
  }
}

function keepEvidence({ findings, eventsOf }) {
  const file = join(mkdtempSync(join(tmpdir(), 'casegate-findings-')), 'events.jsonl');
  const events = [...new Set(findings.map(({ caseId }) => caseId))].flatMap(eventsOf);
  writeFileSync(file, events.map((event) => `${JSON.stringify(event)}\n`).join(''));
  console.log(`The logs of these cases are in ${file}`);
}

console.log(`Seed ${options.seed}`);
const folder = mkdtempSync(join(tmpdir(), 'casegate-chaos-'));
const cluster = new Cluster(folder);
const stop = new AbortController();
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => stop.abort(signal));
try {
  copyBuild(folder, options.sabotage);
  await cluster.start();
  stop.signal.throwIfAborted();
  const began = Date.now();
  const run = await drive(cluster, stop);
  const seconds = Math.round((Date.now() - began) / 1000);
  await cluster.stopNodes();
  const verdict = await check((text) => cluster.query(text), run.told);
  print(run, verdict, seconds);
  if (verdict.findings.length > 0 && !options.sabotage) keepEvidence(verdict);
  process.exitCode = verdict.findings.length + cluster.mishaps.length > 0 ? 1 : 0;
} finally {
  await cluster.stop();
  rmSync(folder, { recursive: true });
}
