import { useId, type ReactNode } from 'react';

interface Props {
  title: string;
  /** Shown at the far end of the heading. */
  aside?: ReactNode;
  className?: string;
  children: ReactNode;
}

export function Section({ title, aside, className = '', children }: Props): ReactNode {
  const id = useId();
  return (
    <section className={`section ${className}`} aria-labelledby={id}>
      <header>
        <h2 id={id}>{title}</h2>
        {aside}
      </header>
      {children}
    </section>
  );
}

export function Names({ names }: { names: readonly string[] }): ReactNode {
  return (
    <span className="names">
      {names.map((name, index) => (
        <code key={index}>{name}</code>
      ))}
    </span>
  );
}
