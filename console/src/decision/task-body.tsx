import { useMutation } from '@apollo/client/react';
import type { ReactNode } from 'react';
import { CompleteWorkItemDocument, type DecisionItemFragment } from '../generated/graphql';
import { Data } from '../ui/data';
import { Form } from '../ui/form';
import { Section } from '../ui/section';
import { fieldsOf, readResolution } from './resolution';
import { ResolutionFields } from './resolution-fields';
import { Awaited } from './signatures';
import { isOpen } from './use-decision';

export const TASK_FORM = 'task-form';

interface Props {
  item: DecisionItemFragment;
  refresh: () => Promise<unknown>;
}

export function TaskBody({ item, refresh }: Props): ReactNode {
  return (
    <div className="decision-columns">
      <div className="stack">
        {Object.keys(item.payload).length > 0 && (
          <Section title="Details" className="evidence">
            <Data value={item.payload} />
          </Section>
        )}
        {item.allowedActions.includes('COMPLETE') && (
          <Section title="Your answer">
            <TaskForm item={item} refresh={refresh} />
          </Section>
        )}
        {item.status === 'COMPLETED' && (
          <Section title="Answer">
            <Data value={{ ...(item.outcome ? { outcome: item.outcome } : {}), ...item.resolution }} />
          </Section>
        )}
      </div>
      {isOpen(item) && (
        <Section title="Who can answer">
          <Awaited item={item} />
        </Section>
      )}
    </div>
  );
}

function TaskForm({ item, refresh }: Props): ReactNode {
  const [complete] = useMutation(CompleteWorkItemDocument);
  const fields = fieldsOf(item.resolutionSchema, item.outcomes.length > 0);

  async function submit(values: FormData): Promise<void> {
    const outcome = values.get('outcome') as string | null;
    await complete({ variables: { id: item.id, outcome, resolution: readResolution(fields, values) } });
    await refresh();
  }

  return (
    <Form id={TASK_FORM} onSubmit={submit}>
      {item.outcomes.length > 0 && (
        <fieldset className="choices">
          <legend>Outcome</legend>
          {item.outcomes.map((outcome) => (
            <label key={outcome}>
              <input type="radio" name="outcome" value={outcome} required /> {outcome}
            </label>
          ))}
        </fieldset>
      )}
      <ResolutionFields fields={fields} />
    </Form>
  );
}
