import { useLazyQuery } from '@apollo/client/react';
import { Fragment, useCallback, useState, type ReactNode } from 'react';
import { useAction } from '../api/use-action';
import { useFeed } from '../api/use-feed';
import {
  AuditDocument,
  CaseEventsDocument,
  type CaseEventsSubscription,
  type LoggedEventFragment,
} from '../generated/graphql';
import { Link, setParameters } from '../ui/router';
import { Section } from '../ui/section';
import { Loading, Notice, Refusal } from '../ui/states';
import { dayOf, TimeOfDay } from '../ui/time';
import { nameOf, plural } from '../ui/words';
import { describe } from './describe-event';

const PAGE = 200;

export function Timeline({ caseId, lastSequence }: { caseId: string; lastSequence: number }): ReactNode {
  const windowOf = (size: number): { size: number; after: number } => ({
    size,
    after: Math.max(0, lastSequence - size),
  });
  const [{ size, after }, setWindow] = useState(() => windowOf(PAGE));
  const [everything, setEverything] = useState(false);
  const fold = useCallback(
    (events: LoggedEventFragment[] = [], { caseEvents: event }: CaseEventsSubscription) =>
      event.sequence > (events[0]?.sequence ?? 0) ? [event, ...events.slice(0, size - 1)] : events,
    [size],
  );
  const { state: events, error } = useFeed(CaseEventsDocument, { caseId, afterSequence: after }, fold);
  const shown = events?.filter((event) => everything || !describe(event).minor) ?? [];

  const toggle = (
    <label className="check">
      <input type="checkbox" checked={everything} onChange={({ target }) => setEverything(target.checked)} /> Every
      event
    </label>
  );
  return (
    <Section title="Timeline" aside={toggle}>
      <AuditCheck caseId={caseId} lastSequence={lastSequence} />
      <Refusal error={error} />
      {!events && !error && <Loading />}
      <ol className="timeline">
        {shown.map((event, index) => {
          const above = shown[index - 1];
          return (
            <Fragment key={event.sequence}>
              {(!above || dayOf(above.at) !== dayOf(event.at)) && <li className="day label">{dayOf(event.at)}</li>}
              <Entry event={event} />
            </Fragment>
          );
        })}
      </ol>
      {(events?.at(-1)?.sequence ?? 1) > 1 && (
        <button type="button" className="more" onClick={() => setWindow(windowOf(size * 2))}>
          Show earlier events
        </button>
      )}
    </Section>
  );
}

function Entry({ event }: { event: LoggedEventFragment }): ReactNode {
  const { title, detail, tone = 'plain', to, version } = describe(event);
  const source = [event.binding, event.actor.kind !== 'ENGINE' && `by ${nameOf(event.actor)}`].filter(Boolean);
  return (
    <li className={`event ${tone}`}>
      <TimeOfDay at={event.at} />
      <div>
        <b>{to ? <Link to={to}>{title}</Link> : title}</b> <span className="text">{detail}</span>{' '}
        <small>{source.join(' · ')}</small>
      </div>
      {version && (
        <button
          type="button"
          className="version"
          title={`Show the context at version ${version}`}
          onClick={() => setParameters({ version: String(version) })}
        >
          v{version}
        </button>
      )}
    </li>
  );
}

function AuditCheck({ caseId, lastSequence }: { caseId: string; lastSequence: number }): ReactNode {
  const [check, { data }] = useLazyQuery(AuditDocument);
  const { busy, error, run } = useAction();
  const audit = busy ? undefined : data?.case?.audit;
  return (
    <>
      <p className="audit">
        <span>{plural(lastSequence, 'event')}, each sealed with the hash of the one before.</span>
        <button type="button" aria-disabled={busy} onClick={() => run(() => check({ variables: { id: caseId } }))}>
          Verify the log
        </button>
      </p>
      <Refusal error={error} />
      {audit?.intact && (
        <Notice tone="good">
          <b>The log is intact</b> up to event {audit.events}. Its head is <span className="id">{audit.headHash}</span>
        </Notice>
      )}
      {audit?.intact === false && (
        <Notice tone="bad">
          <b>The log is broken at event {audit.firstBrokenSequence}.</b> Do not rely on it from there on. Compare it
          with an export or a backup.
        </Notice>
      )}
    </>
  );
}
