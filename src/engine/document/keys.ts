import type { Path } from './findings';
import type { Report } from './report';
import type { MappingRules } from './shape';
import type { Entry, Node } from './tree';
import { listOf, nearest, quote } from './wording';

/** The values of a mapping's known keys, each under its usual spelling. Every other key is reported. */
export function knownEntries(
  entries: ReadonlyMap<string, Entry>,
  known: readonly string[],
  rules: MappingRules,
  path: Path,
  report: Report,
): Map<string, Node> {
  const spellings = new Map(Object.entries(rules.spellings ?? {}));
  const given = new Map<string, Node>();
  for (const [key, { node }] of entries) {
    const usual = spellings.get(key) ?? key;
    const at = [...path, key];
    if (report.full || rules.free?.test(key)) continue;
    if (usual !== key && entries.has(usual)) {
      report.error(at, `${key} is another spelling of ${usual}. Keep one.`, 'key');
    } else if (known.includes(usual)) {
      given.set(usual, node);
      if (usual !== key) report.respell([...path, usual], key);
    } else if (rules.ignored?.includes(key)) {
      report.warn(at, `casehub's ${key} has no effect here, and is ignored.`, 'key');
    } else if (rules.unsupported?.includes(key)) {
      report.error(at, `casehub's ${key} is not supported, and ignoring it would change what runs. Remove it.`, 'key');
      for (const choice of rules.oneOf ?? []) if (!entries.has(choice)) report.doubt([...path, choice]);
    } else {
      const meant = nearest(key, [...known, ...spellings.keys()]);
      const advice = meant
        ? `Did you mean "${meant}"?`
        : known.length > 0
          ? `Use ${listOf(known, 'or')}.`
          : 'Remove it.';
      report.error(at, `Unknown key ${quote(key)}. ${advice}`, 'key');
      if (meant && !entries.has(meant)) report.doubt([...path, spellings.get(meant) ?? meant]);
    }
  }
  return given;
}

/** Holds a mapping to its `exclusive` and `oneOf` rules. */
export function checkChoices(given: ReadonlyMap<string, Node>, rules: MappingRules, path: Path, report: Report): void {
  const { oneOf = [], exclusive = [] } = rules;
  for (const keys of [oneOf, ...exclusive]) {
    const present = [...given.keys()].filter((key) => keys.includes(key));
    if (present[1] === undefined) continue;
    report.error([...path, present[1]], `${listOf(present, 'and')} cannot be used together. Keep one.`, 'key');
    for (const key of present) report.doubt([...path, key]);
  }
  if (oneOf.length > 0 && !oneOf.some((key) => given.has(key)) && report.isSound(path, ...oneOf)) {
    report.error(path, `This needs one of ${listOf(oneOf, 'or')}. Add it.`, 'key');
    for (const key of oneOf) report.doubt([...path, key]);
  }
}
