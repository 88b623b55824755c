import type { ReactNode } from 'react';
import { messageOf } from '../api/errors';
import { Icon } from './icon';
import type { Tone } from './status';

export function Loading(): ReactNode {
  return (
    <p className="loading" role="status">
      Loading…
    </p>
  );
}

export function Empty({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div className="empty">
      <h2>{title}</h2>
      {children}
    </div>
  );
}

/** A whole page for an address that leads nowhere. */
export function Missing({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div className="empty">
      <title>{`${title} · Casegate`}</title>
      <h1>{title}</h1>
      <p>{children}</p>
    </div>
  );
}

export function Notice({ tone, children }: { tone: Tone; children: ReactNode }): ReactNode {
  return (
    <div className={`notice ${tone}`} role={tone === 'bad' ? 'alert' : 'status'}>
      <Icon name={tone === 'good' ? 'check' : 'warning'} />
      <div>{children}</div>
    </div>
  );
}

/** Why an action was refused, beside the button that asked for it. */
export function Refusal({ error }: { error: unknown }): ReactNode {
  return error ? <Notice tone="bad">{messageOf(error)}</Notice> : null;
}

/** Stands in for something that could not be loaded. */
export function Failure({ error, retry }: { error: unknown; retry?: () => Promise<unknown> }): ReactNode {
  return (
    <Empty title="This could not be loaded">
      <p role="alert">{messageOf(error)}</p>
      <button type="button" onClick={() => (retry ? void Promise.allSettled([retry()]) : location.reload())}>
        Try again
      </button>
    </Empty>
  );
}
