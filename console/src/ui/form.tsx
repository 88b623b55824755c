import { cloneElement, useId, type ComponentProps, type ReactElement, type ReactNode, type SubmitEvent } from 'react';
import { useAction } from '../api/use-action';
import { Refusal } from './states';

interface FormProps {
  /** Without a label it has no buttons, and one elsewhere submits it by its `id`. */
  submitLabel?: string;
  id?: string;
  danger?: boolean;
  /** What it throws is shown in the form, which keeps what was typed. */
  onSubmit: (values: FormData) => unknown;
  onCancel?: () => void;
  children: ReactNode;
}

const reveal = (element: HTMLElement | null): void => void element?.scrollIntoView({ block: 'nearest' });

export function Form({ submitLabel, id, danger, onSubmit, onCancel, children }: FormProps): ReactNode {
  const { busy, error, run } = useAction();

  function submit(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    const values = new FormData(event.currentTarget);
    run(() => Promise.resolve(onSubmit(values)));
  }

  return (
    <form id={id} onSubmit={submit}>
      {children}
      {error !== undefined && (
        <div ref={reveal}>
          <Refusal error={error} />
        </div>
      )}
      {submitLabel && (
        <div className="buttons">
          <button className={danger ? 'primary danger' : 'primary'} aria-disabled={busy}>
            {submitLabel}
          </button>
          {onCancel && (
            <button type="button" className="quiet" onClick={onCancel}>
              Go back
            </button>
          )}
        </div>
      )}
    </form>
  );
}

interface FieldProps {
  label: string;
  hint?: string;
  optional?: boolean;
  children: ReactElement<ComponentProps<'input'>>;
}

export function Field({ label, hint, optional, children }: FieldProps): ReactNode {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>
        {label} {optional && <small>optional</small>}
      </label>
      {cloneElement(children, { id, 'aria-describedby': hint && `${id}-hint` })}
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

export function textOf(values: FormData, name: string): string {
  const value = values.get(name);
  return typeof value === 'string' ? value.trim() : '';
}
