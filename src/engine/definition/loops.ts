import type { Binding, Definition } from './model';

/** A binding, or a context key that carries a change from its writers to its readers. */
type Vertex = Binding | string | typeof ANY_KEY;
type Edges = Map<Vertex, Vertex[]>;

const ANY_KEY = Symbol('any key');

/** The groups of bindings whose output can go on firing one another, each in document order. */
export function findLoops({ bindings, compounds }: Pick<Definition, 'bindings' | 'compounds'>): Binding[][] {
  // Any other binding fires once, or on the clock, and so breaks a loop that it is part of.
  const refiring = bindings.filter(
    ({ trigger, repeatable, executionMode, compound }) =>
      trigger.kind !== 'SCHEDULE' &&
      (repeatable || executionMode !== 'TRANSIENT' || (compound !== null && compounds[compound]?.repeatable)),
  );
  const forward: Edges = new Map();
  const backward: Edges = new Map();
  const link = (edges: Edges, from: Vertex, to: Vertex): unknown => edges.get(from)?.push(to) ?? edges.set(from, [to]);
  for (const binding of refiring) {
    const reads: readonly Vertex[] = binding.reads ?? [ANY_KEY];
    const writes: readonly Vertex[] = binding.writes?.length ? [...binding.writes, ANY_KEY] : [];
    for (const key of reads) {
      link(forward, key, binding);
      link(backward, binding, key);
    }
    for (const key of writes) {
      link(forward, binding, key);
      link(backward, key, binding);
    }
  }

  // Kosaraju's algorithm for strongly connected components.
  const seen = new Set<Vertex>();
  const order = refiring.flatMap((binding) => postOrder(binding, forward, seen)).reverse();
  const assigned = new Set<Vertex>();
  return order
    .map((vertex) => postOrder(vertex, backward, assigned).filter((member) => typeof member === 'object'))
    .filter((group) => group.length > 1 || group.some(feedsItself))
    .map((group) => group.sort((a, b) => a.index - b.index));
}

/** Its guard alone cannot bring it back: a run needs an input that differs from the last. */
function feedsItself({ input, writes, repeatable, executionMode }: Binding): boolean {
  if (!writes?.length || (!repeatable && executionMode === 'TRANSIENT')) return false;
  const written = new Set(writes);
  return input.reads?.some((key) => written.has(key)) ?? true;
}

function postOrder(start: Vertex, edges: Edges, seen: Set<Vertex>): Vertex[] {
  const finished: Vertex[] = [];
  const stack: { vertex: Vertex; entered: boolean }[] = [{ vertex: start, entered: false }];
  for (let top = stack.pop(); top; top = stack.pop()) {
    const { vertex, entered } = top;
    if (entered) finished.push(vertex);
    if (entered || seen.has(vertex)) continue;
    seen.add(vertex);
    stack.push({ vertex, entered: true });
    for (const next of edges.get(vertex) ?? []) stack.push({ vertex: next, entered: false });
  }
  return finished;
}
