import type { Json } from '../../common/json';
import type { Expression } from '../jq/expression';
import { digest } from '../storable';
import type { DefinitionDocument } from './format';
import type { Binding } from './model';

/** A digest of what a document says, with defaults filled in and jq stripped of its layout. */
export function meaningOf(document: DefinitionDocument, bindings: readonly Binding[]): string {
  const { spec } = document;
  const said = {
    ...document,
    spec: {
      ...spec,
      // The model has the defaults that depend on other keys. It lacks only what it keeps inside functions.
      bindings: bindings.map((binding) => {
        const { on, executionPolicy } = spec.bindings[binding.index] ?? {};
        const policy =
          executionPolicy && binding.target.kind === 'CAPABILITY' ? binding.target.executionPolicy('') : null;
        return { ...binding, reads: null, writes: null, schedule: on?.schedule, policy };
      }),
      compounds: spec.compounds.map((compound) => ({ ...compound, scopedBindings: null })),
      completion: [...(spec.completion ?? [])].map(([kind, ending]) => [kind.toLowerCase(), ending]),
    },
  };
  return digest(JSON.parse(JSON.stringify(said, simplify)) as Json);
}

function simplify(key: string, value: unknown): unknown {
  const expression = value as Partial<Expression> | null | undefined;
  return typeof expression?.evaluate === 'function' ? { jq: expression.normalized } : value;
}
