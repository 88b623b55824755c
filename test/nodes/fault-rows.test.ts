import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

// The faults that Casegate is designed not to have, of gates, jobs, feeds and data. A title starts with their ids.
const ROWS = Object.entries({ G: 11, J: 8, F: 7, D: 4 }).flatMap(([kind, count]) =>
  Array.from({ length: count }, (_, index) => `${kind}${index + 1}`),
);

// What follows `test(`, `describe(` or the table of an `each`.
const TITLE = /(?:\b(?:test|it|describe)|[)`])\(\s*['"`]((?:[GJFD]\d+\b[ ,]*)+)/g;

test('every known kind of fault has a test', () => {
  const root = join(__dirname, '..');
  const files = readdirSync(root, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.test.ts'));
  const titles = files.flatMap((name) => [...readFileSync(join(root, name), 'utf8').matchAll(TITLE)]);
  const covered = titles.flatMap(([, ids]) => ids.split(/[ ,]+/));

  expect(ROWS.filter((id) => !covered.includes(id))).toEqual([]);
});
