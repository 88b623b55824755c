import type { Path } from '../document/findings';
import type { Draft } from '../document/read';
import type { Report } from '../document/report';
import { nearest, quote } from '../document/wording';
import type { Formula, SpecDraft } from './format';

type List = 'capabilities' | 'workers' | 'bindings' | 'compounds' | 'milestones' | 'goals';
const LISTS: List[] = ['capabilities', 'workers', 'bindings', 'compounds', 'milestones', 'goals'];

export const BUILT_IN_KINDS: ReadonlyMap<string, 'COMPLETED' | 'FAULTED'> = new Map([
  ['success', 'COMPLETED'],
  ['failure', 'FAULTED'],
]);

/** Each name is unique in its list, and each reference names something. */
export function checkNames(spec: SpecDraft, report: Report): void {
  for (const list of LISTS) report.duplicates(['spec', list], spec[list]);

  const capability = referenceTo('capabilities', spec, report);
  spec.bindings?.forEach((binding, index) =>
    capability(['spec', 'bindings', index, 'capability'], binding?.capability),
  );
  spec.workers?.forEach((worker, index) => {
    worker?.capabilities?.forEach((name, i) => capability(['spec', 'workers', index, 'capabilities', i], name));
  });

  const binding = referenceTo('bindings', spec, report);
  spec.compounds?.forEach((compound, index) => {
    for (const name of compound?.scopedBindings?.keys() ?? []) {
      binding(['spec', 'compounds', index, 'scopedBindings', name], name, 'key');
    }
  });

  checkCompletion(spec, report);
}

type Reference = (path: Path, name: string | undefined, at?: 'key') => void;

/** Checks nothing where the list is absent, or where one of its names could not be read. */
function referenceTo(list: List, spec: SpecDraft, report: Report): Reference {
  const names = new Set(spec[list]?.map((item) => item?.name));
  const known = spec[list] && !names.has(undefined) ? (names as Set<string>) : undefined;
  return (path, name, at) => {
    if (known && name !== undefined && !known.has(name)) report.dangling(path, name, known, `spec.${list}`, at);
  };
}

function checkCompletion(spec: SpecDraft, report: Report): void {
  const goal = referenceTo('goals', spec, report);

  function checkFormula(formula: Draft<Formula>, path: Path): void {
    for (const operator of ['allOf', 'anyOf'] as const) {
      if (formula[operator]?.length === 0) report.error([...path, operator], `${operator} is empty. List some goals.`);
      formula[operator]?.forEach((operand, index) => {
        if (typeof operand === 'object') checkFormula(operand, [...path, operator, index]);
        else goal([...path, operator, index], operand);
      });
    }
  }

  for (const [kind, ending] of spec.completion ?? []) {
    if (!ending || 'evaluate' in ending) continue;
    const path = ['spec', 'completion', kind];
    checkFormula(ending, path);
    const fixed = BUILT_IN_KINDS.get(kind.toLowerCase());
    if (fixed && ending.status && ending.status !== fixed) {
      report.error(
        [...path, 'status'],
        `${kind} always ends a case ${fixed}. Remove status, or name a kind of your own.`,
      );
    } else if (!fixed && !ending.status && report.isSound(path, 'status', 'allOf', 'anyOf')) {
      const meant = nearest(kind, BUILT_IN_KINDS.keys());
      const advice = meant ? `Did you mean "${meant}"?` : 'Add status: COMPLETED, FAULTED or CANCELLED.';
      report.error(path, `The kind ${quote(kind)} is not success or failure, so it needs a status. ${advice}`, 'key');
    }
  }
}
