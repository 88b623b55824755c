import { z } from 'zod';
import { CasegateError } from './common/errors';
import { NAME_CHARS, type EngineLimits } from './engine/limits';
import { loadPolicy } from './engine/policy/load';
import { formatPath } from './engine/storable';
import type { CasegateOptions, Source } from './options';
import type { RuntimeOptions } from './runtime/runtime';
import { checkDefinition, requireValid } from './runtime/sources';

const name = z.string().min(1).max(NAME_CHARS);
const handler = z.custom((value) => typeof value === 'function', 'Expected a function');
const code = z.object({
  workers: z.array(
    z.object({ name, capabilities: z.array(name).min(1), concurrency: z.int().min(1).optional(), run: handler }),
  ),
  classifiers: z.array(z.object({ name, classify: handler })),
});

/** Loads and checks what a node is to serve, before it touches the database. */
export function loadContent(
  options: CasegateOptions,
  limits: EngineLimits,
): Pick<RuntimeOptions, 'definitions' | 'policies' | 'workers' | 'classifiers'> {
  const { workers = [], classifiers = [] } = options;
  const issue = code.safeParse({ workers, classifiers }).error?.issues[0];
  if (issue) throw new CasegateError('BAD_USER_INPUT', `${formatPath('', issue.path)} is wrong: ${issue.message}.`);
  const definitions = named(options.definitions, 'definitions').map(({ file, source }) =>
    requireValid(checkDefinition(source, limits, workers), file),
  );
  const policies = named(options.policies, 'policies').map(({ file, source }) =>
    requireValid(loadPolicy(source, limits), file),
  );

  requireUnique(
    'workers',
    workers.map((worker) => worker.name),
  );
  requireUnique(
    'policies or classifiers',
    [...policies, ...classifiers].map((classifier) => classifier.name),
  );
  const distinct = new Map(definitions.map((definition) => [definition.meaning, definition]));
  requireUnique(
    'different definitions',
    [...distinct.values()].map((each) => `${each.namespace}/${each.name} ${each.version}`),
  );
  return { definitions, policies, workers, classifiers };
}

function named(sources: readonly Source[] = [], list: string): { file: string; source: string }[] {
  return sources.map((source, i) => (typeof source === 'string' ? { file: `${list}[${i}]`, source } : source));
}

function requireUnique(what: string, names: string[]): void {
  const twice = names.find((each, i) => names.indexOf(each) !== i);
  if (twice !== undefined) throw new CasegateError('BAD_USER_INPUT', `Two ${what} are called "${twice}"; rename one.`);
}
