import { Graph, layout, type EdgeLabel, type GraphLabel, type NodeLabel, type Point } from '@dagrejs/dagre';

export interface Size {
  width: number;
  height: number;
}

export interface Step {
  name: string;
  reads: string[];
  writes: string[];
}

export interface Layout extends Size {
  /** The top left corner of each step, in the order given. */
  corners: Point[];
  edges: { from: string; to: string; path: string }[];
}

export function layOut(steps: Step[], node: Size, direction: 'TB' | 'LR'): Layout {
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>();
  graph.setGraph({ rankdir: direction, nodesep: 14, ranksep: 36, edgesep: 14, marginx: 4, marginy: 4 });
  // By index: dagre keeps nodes as the keys of an object, and a binding may be called `constructor`.
  steps.forEach((_, index) => graph.setNode(String(index), { ...node }));
  const pairs = feeds(steps).flatMap((targets, from) => [...targets].map((to) => [from, to] as const));
  for (const [from, to] of pairs) graph.setEdge(String(from), String(to), {});
  layout(graph);

  const centre = (index: number): Point => {
    const { x = 0, y = 0 } = graph.node(String(index));
    return { x, y };
  };
  return {
    width: graph.graph().width ?? 0,
    height: graph.graph().height ?? 0,
    corners: steps.map((_, index) => ({ x: centre(index).x - node.width / 2, y: centre(index).y - node.height / 2 })),
    edges: pairs.map(([from, to]) => {
      const bends = graph.edge(String(from), String(to)).points?.slice(1, -1) ?? [];
      const path = curve(centre(from), bends, centre(to), node, direction);
      return { from: steps[from]?.name ?? '', to: steps[to]?.name ?? '', path };
    }),
  };
}

/** For each step, the steps that read what it writes, less those that it also reaches by way of another. */
function feeds(steps: Step[]): Set<number>[] {
  const targets = steps.map(({ writes }, from) => {
    const reading = steps.flatMap(({ reads }, to) => (reads.some((key) => writes.includes(key)) ? [to] : []));
    return new Set(reading.filter((to) => to !== from));
  });
  targets.forEach((direct, from) => {
    // The farthest first, so that in a cycle the edges that stay follow the definition's order.
    for (const to of [...direct].reverse()) {
      direct.delete(to);
      const reached = new Set([from]);
      for (const step of reached) for (const next of targets[step] ?? []) reached.add(next);
      if (!reached.has(to)) direct.add(to);
    }
  });
  return targets;
}

/** Leaves and enters each box square to its side. */
function curve(from: Point, bends: Point[], to: Point, node: Size, direction: 'TB' | 'LR'): string {
  const [along, across] = direction === 'TB' ? (['y', 'x'] as const) : (['x', 'y'] as const);
  const forward = to[along] > from[along];
  const half = ((direction === 'TB' ? node.height : node.width) / 2) * (forward ? 1 : -1);
  // An edge that runs back keeps to one side of the one that runs forward.
  const side = forward ? 0 : 16;
  const start = { ...from, [along]: from[along] + half, [across]: from[across] + side };
  const end = { ...to, [along]: to[along] - half, [across]: to[across] + side };
  // dagre gives a point in each gap between ranks, and one in each rank that is passed: only those have to be kept.
  const passes = bends
    .filter((_, index) => index % 2 === 1)
    .flatMap((point) => [-half, half].map((offset) => ({ ...point, [along]: point[along] + offset })));

  let previous = start;
  let path = `M${start.x} ${start.y}`;
  for (const point of [...passes, end]) {
    const middle = { [along]: (previous[along] + point[along]) / 2 };
    path += `C${[{ ...previous, ...middle }, { ...point, ...middle }, point].map(({ x, y }) => `${x} ${y}`).join(' ')}`;
    previous = point;
  }
  return path;
}
