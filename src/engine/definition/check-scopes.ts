import type { Path } from '../document/findings';
import type { Report } from '../document/report';
import { quote } from '../document/wording';
import type { BindingDraft, SpecDraft } from './format';
import type { Participation } from './model';

export interface Membership {
  compound: number;
  participation: Participation | undefined;
}

/** For each binding that is in a compound, the first that lists it. */
export function memberships(spec: SpecDraft): Map<string, Membership> {
  const members = new Map<string, Membership>();
  spec.compounds?.forEach((each, compound) => {
    for (const [name, participation] of each?.scopedBindings ?? []) {
      if (!members.has(name)) members.set(name, { compound, participation });
    }
  });
  return members;
}

export function participationOf(binding: BindingDraft | undefined, listed: Participation | undefined): Participation {
  return listed ?? binding?.participation ?? (binding?.lifecycleScope === 'CASE' ? 'COMPANION' : 'PARTICIPANT');
}

/** Refuses the combinations of scope, mode, participation and compound that make no sense. */
export function checkScopes(spec: SpecDraft, report: Report): void {
  const members = memberships(spec);
  const bindings = new Map(spec.bindings?.map((binding) => [binding?.name, binding]));
  // A member that names no binding may be a slip for the one that seems to be left out.
  const membersKnown =
    [...members.keys()].every((name) => bindings.has(name)) &&
    spec.compounds?.every((each, index) => each && report.isSound(['spec', 'compounds', index], 'scopedBindings'));

  spec.bindings?.forEach((binding, index) => {
    if (!binding) return;
    const path = ['spec', 'bindings', index];
    checkMode(binding, path, report);
    if (binding.name === undefined) return;
    const member = members.get(binding.name);
    if (member) checkMember(binding, member, path, report);
    else if (binding.lifecycleScope === 'COMPOUND' && membersKnown) {
      report.error(
        [...path, 'lifecycleScope'],
        `COMPOUND scope needs a compound to live in. List ${quote(binding.name)} in a compound's scopedBindings.`,
      );
    }
  });

  spec.compounds?.forEach((compound, index) => {
    const path = ['spec', 'compounds', index];
    if (!compound || !report.isSound(path, 'scopedBindings')) return;
    let participants = 0;
    for (const [name, listed] of compound.scopedBindings ?? []) {
      if (participationOf(bindings.get(name), listed) === 'PARTICIPANT') participants += 1;
      if (members.get(name)?.compound === index) continue;
      report.error(
        [...path, 'scopedBindings', name],
        `${quote(name)} is already in another compound. Keep it in one.`,
        'key',
      );
    }
    const needed = compound.completionSemantics;
    if (typeof needed === 'number' && needed > participants) {
      report.error(
        [...path, 'completionSemantics'],
        `completionSemantics asks for ${needed} participants, but the compound has ${participants}. Lower it, or add some.`,
      );
    } else if (participants === 0 && !compound.exitCondition && report.isSound(path, 'exitCondition')) {
      report.warn(path, 'This compound has no participant and no exitCondition, so it lasts until the case ends.');
    }
  });
}

function checkMode(binding: BindingDraft, path: Path, report: Report): void {
  const { lifecycleScope: scope, executionMode: mode } = binding;
  const refuse = (key: Path, message: string): void => report.error([...path, ...key], message);
  const isSession = mode === 'REINVOKED' || mode === 'PERSISTENT';
  const onActivation = binding.on?.scopeActivated !== undefined;

  if (isSession && !binding.capability && (binding.humanTask ?? binding.subCase)) {
    refuse(['executionMode'], `${mode} is a worker's session, so it needs a capability. Remove executionMode.`);
  } else if (isSession && scope === 'BINDING') {
    refuse(
      ['executionMode'],
      `${mode} is a session, which needs a scope to live in. Add lifecycleScope: COMPOUND or CASE.`,
    );
  } else if (onActivation && scope === 'BINDING') {
    refuse(
      ['on', 'scopeActivated'],
      'scopeActivated needs a scope to start with. Add lifecycleScope: COMPOUND or CASE.',
    );
  } else if (mode === 'TRANSIENT' && scope && scope !== 'BINDING' && !onActivation && report.isSound(path, 'on')) {
    refuse(
      ['lifecycleScope'],
      `${scope} scope does nothing for a TRANSIENT binding. Add executionMode: REINVOKED or PERSISTENT, or on: { scopeActivated: {} }.`,
    );
  }
  if (scope === 'CASE' && binding.participation === 'PARTICIPANT') {
    refuse(['participation'], 'CASE scope lasts until the case ends, so nothing can wait for it. Make it a COMPANION.');
  }
  if (mode === 'PERSISTENT' && binding.executionPolicy?.timeoutMs !== undefined) {
    refuse(['executionPolicy', 'timeoutMs'], 'A PERSISTENT handler runs as long as its scope does. Remove timeoutMs.');
  }
}

function checkMember(binding: BindingDraft, member: Membership, path: Path, report: Report): void {
  if (binding.lifecycleScope === 'CASE') {
    report.error(
      [...path, 'lifecycleScope'],
      'CASE scope outlives the compound that lists this binding. Use COMPOUND scope, or take it out of scopedBindings.',
    );
  } else if (binding.participation && member.participation && binding.participation !== member.participation) {
    report.error(
      [...path, 'participation'],
      `participation is ${binding.participation} here, but ${member.participation} in scopedBindings. Keep one.`,
    );
  }
}
