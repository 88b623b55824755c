import type { ReactNode } from 'react';

const RING = 'M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2';
const PATHS = {
  back: 'M9.5 3.5 5 8l4.5 4.5',
  next: 'M6.5 3.5 11 8l-4.5 4.5',
  check: 'M3 8.5 6.5 12 13 4.5',
  cross: 'M4 4l8 8M12 4l-8 8',
  clock: `${RING}M8 5v3l2 1.5`,
  contrast: `${RING}v12M8 5.5h3M8 8h4M8 10.5h3`,
  ring: 'M8 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8',
  play: 'M5 3.5v9L12.5 8z',
  pause: 'M5.5 4v8M10.5 4v8',
  dash: 'M4 8h8',
  gate: 'M3.5 13.5V3h9v10.5M8 9v.5',
  task: 'M3 3h10v10H3zM5.8 8.2l1.6 1.6 2.9-3.4',
  warning: 'M8 2.5 14 13H2zM8 6.8v2.4M8 11.1v.1',
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): ReactNode {
  return (
    <svg className="icon" viewBox="0 0 16 16" aria-hidden>
      <path d={PATHS[name]} />
    </svg>
  );
}
