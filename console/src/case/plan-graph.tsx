import { useLayoutEffect, useMemo, useRef, useState, type CSSProperties, type ReactNode } from 'react';
import type { PlanBindingFragment } from '../generated/graphql';
import { Icon } from '../ui/icon';
import { lookOf } from '../ui/status';
import { standingOf } from './binding-standing';
import { layOut, type Layout, type Step } from './plan-layout';

// Beyond this a graph is neither quick to lay out nor of use to read, so the bindings are shown as a grid.
const MAX_GRAPH_BINDINGS = 60;
const MIN_SCALE = 0.78;
const NARROW_ROOM = 440;
const NODE = { width: 176, height: 50 };
const NARROW_NODE = { width: 128, height: 54 };

interface Props {
  bindings: PlanBindingFragment[];
  chosen?: string;
  onChoose: (name: string) => void;
}

export function PlanGraph(props: Props): ReactNode {
  if (props.bindings.length <= MAX_GRAPH_BINDINGS) return <Drawing {...props} />;
  return (
    <div className="graph grid">
      {props.bindings.map((binding) => (
        <Node key={binding.name} {...props} binding={binding} />
      ))}
    </div>
  );
}

function stepOf({ name, binding }: PlanBindingFragment): Step {
  return { name, reads: binding.reads ?? [], writes: binding.writes ?? [] };
}

function Drawing(props: Props): ReactNode {
  const { bindings, chosen } = props;
  const frame = useRef<HTMLDivElement>(null);
  const [room, setRoom] = useState(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setRoom(entry?.contentRect.width ?? 0));
    if (frame.current) observer.observe(frame.current);
    return () => observer.disconnect();
  }, []);

  const node = room < NARROW_ROOM ? NARROW_NODE : NODE;
  // Every message brings new objects, and only a change of shape should move anything.
  const shape = JSON.stringify(bindings.map(stepOf));
  const [across, down] = useMemo((): [Layout, Layout] => {
    const steps = JSON.parse(shape) as Step[];
    return [layOut(steps, node, 'LR'), layOut(steps, node, 'TB')];
  }, [shape, node]);
  const { width, height, corners, edges } = across.width <= Math.max(room, down.width) ? across : down;
  const zoom = Math.max(MIN_SCALE, Math.min(1, room / width));

  return (
    <div className="graph" ref={frame}>
      <div className={node === NODE ? 'canvas' : 'canvas narrow'} style={{ width, height, zoom }}>
        <svg width={width} height={height} aria-hidden>
          <marker id="arrow" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="5" markerHeight="5" orient="auto">
            <path d="M0 0 8 4 0 8z" />
          </marker>
          {edges.map(({ from, to, path }, index) => (
            <path key={index} d={path} className={from === chosen || to === chosen ? 'edge chosen' : 'edge'} />
          ))}
        </svg>
        {bindings.map((binding, index) => (
          <Node
            key={binding.name}
            {...props}
            binding={binding}
            style={{ ...node, left: corners[index]?.x, top: corners[index]?.y }}
          />
        ))}
      </div>
    </div>
  );
}

function Node({
  binding,
  chosen,
  onChoose,
  style,
}: Props & { binding: PlanBindingFragment; style?: CSSProperties }): ReactNode {
  const { status, label } = standingOf(binding);
  const { tone, icon } = lookOf(status);
  return (
    <button
      type="button"
      className={`node ${tone} ${binding.planItem ? '' : 'unstarted'}`}
      style={style}
      title={binding.name}
      aria-pressed={binding.name === chosen}
      onClick={() => onChoose(binding.name)}
    >
      <Icon name={icon} />
      <b>{binding.name}</b> <small>{label}</small>
    </button>
  );
}
