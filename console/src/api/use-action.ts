import { useState } from 'react';

export interface Action {
  busy: boolean;
  error: unknown;
  run: (work: () => Promise<unknown>) => void;
}

/** Runs what a button or a form asks for, once at a time, and keeps its failure to be shown. */
export function useAction(): Action {
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<unknown>();

  function run(work: () => Promise<unknown>): void {
    if (busy) return;
    setBusy(true);
    setError(undefined);
    void Promise.resolve()
      .then(work)
      .catch(setError)
      .finally(() => setBusy(false));
  }

  return { busy, error, run };
}
