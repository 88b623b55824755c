import type { ReactNode } from 'react';
import type { CaseStatus } from '../generated/graphql';
import { Names } from './section';

const ENDINGS: Record<string, string> = {
  COMPLETED: 'The case completes.',
  FAULTED: 'The case ends as faulted.',
  CANCELLED: 'The case is cancelled.',
  SUSPENDED: 'Nothing starts until the case is resumed.',
};

interface Preview {
  firedBindings: string[];
  caseStatus: CaseStatus;
}

/** What a preview says will follow. */
export function Consequence({ firedBindings, caseStatus }: Preview): ReactNode {
  const ending = ENDINGS[caseStatus];
  if (firedBindings.length === 0) return <p>{ending ?? 'Nothing new starts. The case stays open.'}</p>;
  return (
    <p>
      Starts <Names names={firedBindings} /> {ending}
    </p>
  );
}
