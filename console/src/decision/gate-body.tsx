import type { ReactNode } from 'react';
import { diff, type PatchOperation } from '../../../src/common/patch';
import type { DecisionGateFragment, DecisionItemFragment } from '../generated/graphql';
import { Consequence } from '../ui/consequence';
import { Data } from '../ui/data';
import { Diff } from '../ui/diff';
import { Link } from '../ui/router';
import { Section } from '../ui/section';
import { Notice } from '../ui/states';
import { Signatures } from './signatures';

interface Props {
  item: DecisionItemFragment;
  gate: DecisionGateFragment;
}

export function GateBody({ item, gate }: Props): ReactNode {
  const { action, ifApproved, ifRejected } = gate;
  return (
    <>
      {gate.status === 'PENDING' && gate.inputChanged && (
        <Notice tone="held">
          <b>The input has changed since this was proposed.</b> The proposal and its evidence may be out of date.{' '}
          {item.case && <Link to={`/cases/${item.caseId}?version=${gate.contextVersion}`}>See the case as it was</Link>}
        </Notice>
      )}
      <div className="decision-columns">
        <div className="stack">
          <Section title="Action" aside={<code>{action.actionType}</code>}>
            {Object.keys(action.parameters).length ? (
              <Data value={action.parameters} />
            ) : (
              <p className="muted">It has no parameters.</p>
            )}
          </Section>
          <Amendment gate={gate} />
          <Section title={gate.status === 'PENDING' ? 'What approval writes' : 'Proposed output'}>
            {ifApproved && item.case ? (
              <Diff before={item.case.context} patch={ifApproved.patch as PatchOperation[]} />
            ) : (
              <Diff before={{}} patch={diff({}, gate.heldOutput)} />
            )}
          </Section>
          {Object.keys(item.payload).length > 0 && (
            <Section title="Evidence" className="evidence">
              <Data value={item.payload} />
            </Section>
          )}
        </div>
        <div className="stack">
          <Signatures gate={gate} />
          {(ifApproved ?? ifRejected) && (
            <Section title="What happens next">
              <dl className="branches">
                {ifApproved && (
                  <div className="good">
                    <dt>Once approved</dt>
                    <dd>
                      <Consequence {...ifApproved} />
                    </dd>
                  </div>
                )}
                {ifRejected && (
                  <div className="bad">
                    <dt>If rejected</dt>
                    <dd>
                      <Consequence {...ifRejected} />
                    </dd>
                  </div>
                )}
              </dl>
            </Section>
          )}
        </div>
      </div>
    </>
  );
}

function Amendment({ gate }: { gate: DecisionGateFragment }): ReactNode {
  if (!gate.supersedes) return null;
  const before = { parameters: gate.supersedes.action.parameters, output: gate.supersedes.heldOutput };
  const after = { parameters: gate.action.parameters, output: gate.heldOutput };
  return (
    <Section title="Amended from the earlier proposal">
      <Diff before={before} patch={diff(before, after)} />
    </Section>
  );
}
