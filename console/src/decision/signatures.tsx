import type { ReactNode } from 'react';
import type { DecisionGateFragment, RequirementFragment } from '../generated/graphql';
import { Icon } from '../ui/icon';
import { Section } from '../ui/section';
import { Ago } from '../ui/time';
import { candidatesOf, nameOf } from '../ui/words';
import { isOpen } from './use-decision';

export function Signatures({ gate }: { gate: DecisionGateFragment }): ReactNode {
  const given = gate.workItems.reduce((sum, item) => sum + item.approvals, 0);
  const needed = gate.workItems.reduce((sum, item) => sum + item.approvalsRequired, 0);
  return (
    <Section title="Who must sign" aside={<small>{`${given} of ${needed}`}</small>}>
      <ul className="requirements">
        {gate.workItems.map((item) => (
          <li key={item.id}>
            <p>{item.title}</p>
            {gate.votes
              .filter((vote) => vote.workItemId === item.id)
              .map((vote) => (
                <div key={vote.by.id} className={vote.approved ? 'signature good' : 'signature bad'}>
                  <Icon name={vote.approved ? 'check' : 'cross'} />
                  <div>
                    <b>{nameOf(vote.by)}</b>
                    <small>
                      {vote.approved ? 'Approved' : 'Rejected'} <Ago at={vote.at} />
                    </small>
                    {vote.comment && <blockquote>{vote.comment}</blockquote>}
                  </div>
                </div>
              ))}
            {isOpen(item) && <Awaited item={item} />}
          </li>
        ))}
      </ul>
    </Section>
  );
}

/** The line that is still to be signed. */
export function Awaited({ item }: { item: RequirementFragment }): ReactNode {
  const missing = item.approvalsRequired - item.approvals;
  return (
    <div className="signature blank held">
      <Icon name="ring" />
      <div>
        <b>{candidatesOf(item)}</b>
        <small>
          {missing > 1 ? `Waiting for ${missing} people` : 'Waiting for one person'}
          {item.assignee && `, claimed by ${nameOf(item.assignee)}`}
        </small>
      </div>
    </div>
  );
}
