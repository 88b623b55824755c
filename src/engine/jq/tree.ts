export type Arithmetic = '+' | '-' | '*' | '/' | '%';
export type Comparison = '==' | '!=' | '<' | '<=' | '>' | '>=';
export type Operator = '|' | ',' | '//' | 'or' | 'and' | Comparison | Arithmetic;

/** The syntax of a jq expression, as far as the engine understands it. */
export type Tree = (
  | { kind: 'identity' }
  | { kind: 'literal'; value: null | boolean | number | string }
  | { kind: 'index'; target: Tree; key: Tree; optional: boolean }
  | { kind: 'iterate'; target: Tree; optional: boolean }
  | { kind: 'negate'; operand: Tree }
  | { kind: 'binary'; operator: Operator; left: Tree; right: Tree }
  | { kind: 'if'; condition: Tree; whenTrue: Tree; whenFalse: Tree }
  | { kind: 'array'; items: Tree }
  | { kind: 'object'; entries: Entry[] }
  | { kind: 'call'; name: string; args: Tree[] }
  // Only jq itself can run it, and it sees its input through `parts` alone.
  | { kind: 'opaque'; parts: Tree[] }
) & {
  /** Its source without enclosing parentheses, where it is an operand or the whole expression. */
  text?: string;
};

export interface Entry {
  key: Tree;
  value: Tree;
}

export type TreeOf<Kind extends Tree['kind']> = Extract<Tree, { kind: Kind }>;

export function constantKey(tree: Tree): string | undefined {
  return tree.kind === 'literal' && typeof tree.value === 'string' ? tree.value : undefined;
}
