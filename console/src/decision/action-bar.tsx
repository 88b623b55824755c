import { useMutation } from '@apollo/client/react';
import { useState, type ReactNode } from 'react';
import { useAction } from '../api/use-action';
import {
  ClaimWorkItemDocument,
  ReleaseWorkItemDocument,
  type DecisionItemFragment,
  type WorkItemAction,
} from '../generated/graphql';
import { Refusal } from '../ui/states';
import { sentence } from '../ui/words';
import { AmendDialog, ApproveDialog, DelegateDialog, RejectDialog } from './dialogs';
import { Standing } from './standing';
import { TASK_FORM } from './task-body';

const ORDER: WorkItemAction[] = ['APPROVE', 'REJECT', 'AMEND', 'CLAIM', 'RELEASE', 'DELEGATE'];
const STYLES: Partial<Record<WorkItemAction, string>> = { APPROVE: 'primary', REJECT: 'danger' };

interface Props {
  item: DecisionItemFragment;
  nextId?: string;
  refresh: () => Promise<unknown>;
}

export function ActionBar({ item, nextId, refresh }: Props): ReactNode {
  const [asked, setAsked] = useState<WorkItemAction>();
  const [claim] = useMutation(ClaimWorkItemDocument, { variables: { id: item.id } });
  const [release] = useMutation(ReleaseWorkItemDocument, { variables: { id: item.id } });
  const { busy, error, run } = useAction();
  const { gate, allowedActions } = item;
  const canDecide = allowedActions.includes(gate ? 'APPROVE' : 'COMPLETE');

  function choose(action: WorkItemAction): void {
    if (action === 'CLAIM') run(() => claim().finally(refresh));
    else if (action === 'RELEASE') run(() => release().finally(refresh));
    else setAsked(action);
  }

  const onClose = (): void => setAsked(undefined);
  const dialog = { item, onClose, onDone: () => refresh().then(onClose) };
  return (
    <footer className="action-bar">
      <Refusal error={error} />
      <div role="status">{!canDecide && <Standing item={item} nextId={nextId} />}</div>
      <div className="buttons">
        {allowedActions.includes('COMPLETE') && (
          <button className="primary" form={TASK_FORM}>
            Complete task
          </button>
        )}
        {ORDER.filter((action) => allowedActions.includes(action)).map((action) => (
          <button
            key={action}
            type="button"
            className={STYLES[action] ?? 'quiet'}
            aria-disabled={busy}
            onClick={() => choose(action)}
          >
            {sentence(action)}
          </button>
        ))}
      </div>
      {asked === 'APPROVE' && gate && <ApproveDialog {...dialog} gate={gate} />}
      {asked === 'AMEND' && gate && <AmendDialog {...dialog} gate={gate} />}
      {asked === 'REJECT' && <RejectDialog {...dialog} />}
      {asked === 'DELEGATE' && <DelegateDialog {...dialog} />}
    </footer>
  );
}
