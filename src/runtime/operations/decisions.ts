import { hasCode } from '../../common/errors';
import type { JsonObject } from '../../common/json';
import { amendGate } from '../../engine/case/amendment';
import { labelOfGroup } from '../../engine/case/authority';
import { isCaseId, parseId } from '../../engine/case/ids';
import type * as engine from '../../engine/case/state';
import type { Command } from '../../engine/case/step';
import { refuseClosedGate, vote, voteOnClosedGate, type Ballot } from '../../engine/case/votes';
import * as commands from '../../engine/case/work-item-commands';
import { notFound, type Refusal } from '../../engine/refusal';
import { searchGates } from '../../store/gates';
import { runSearch } from '../../store/search';
import { searchInbox, searchWorkItems } from '../../store/work-items';
import type { Api } from '../api';
import { isName } from '../arguments';
import { copyJson, orThrow } from '../values';
import type { Connection, Gate, PageArgs, WorkItem } from '../views';
import { connectionOf, emptyConnection, pageRequest } from '../views/connection';
import { gateView } from '../views/gate';
import { workItemView } from '../views/work-item';
import type { Caller } from './caller';

/** Runs a command on the case that an id belongs to. Null says that the case's state no longer holds the thing. */
async function submit<Result>(
  { core, tenant }: Caller,
  what: 'gate' | 'work item',
  id: string,
  command: Command<Result | null>,
): Promise<{ caseId: string; result: Result | null }> {
  const { caseId } = orThrow(parseId(what === 'gate' ? 'gate' : 'workItem', id) ?? notFound(what));
  try {
    return { caseId, result: (await core.pipeline.submit({ caseId, tenant, command })).result };
  } catch (error) {
    // The same words whether it is the case or the thing that is missing, so that neither can be probed for.
    if (hasCode(error, 'NOT_FOUND')) orThrow(notFound(what));
    throw error;
  }
}

export function gateOperations(
  caller: Caller,
): Pick<Api, 'gate' | 'gates' | 'approveGate' | 'rejectGate' | 'amendGate'> {
  const { core, person } = caller;

  async function onGate(
    id: string,
    command: Command<engine.Gate | null>,
    ifClosed: (gate: engine.Gate | null) => engine.Gate | Refusal,
  ): Promise<Gate> {
    const { caseId, result } = await submit(caller, 'gate', id, command);
    return gateView(caller, caseId, result ?? orThrow(ifClosed((await core.loaders.gate(id))?.gate ?? null)));
  }
  const cast = (ballot: Ballot): Promise<Gate> =>
    onGate(ballot.gateId, vote(ballot), (gate) => voteOnClosedGate(gate, ballot));

  return {
    gate: (id) => caller.gate(id),
    approveGate: ({ id, comment = null, workItemId = null }) =>
      cast({ gateId: id, person, approved: true, comment, workItemId }),
    rejectGate: ({ id, reason }) => cast({ gateId: id, person, approved: false, comment: reason, workItemId: null }),

    async amendGate({ id, comment, ...input }) {
      const parameters = copyJson<JsonObject | null>(input.parameters ?? null);
      const heldOutput = copyJson<JsonObject | null>(input.heldOutput ?? null);
      return onGate(id, amendGate({ gateId: id, person, parameters, heldOutput, comment }), (gate) =>
        refuseClosedGate(gate, person),
      );
    },

    async gates({ filter, ...page } = {}) {
      const request = pageRequest(page, core.limits, 'time', 'id', 'number');
      const { caseId, actionType, votedBy, votedAfter, votedBefore } = filter ?? {};
      if (!isName(actionType ?? '') || !isName(votedBy ?? '') || (typeof caseId === 'string' && !isCaseId(caseId)))
        return emptyConnection();
      const search = searchGates({
        ...filter,
        ...caller.audience,
        votedAfter: votedAfter?.getTime(),
        votedBefore: votedBefore?.getTime(),
      });
      const { rows, hasNextPage, count } = await runSearch(core.database, search, request);
      return connectionOf(
        rows.map(({ position, row }) => ({ position, row: gateView(caller, row.caseId, row.gate) })),
        hasNextPage,
        count,
      );
    },
  };
}

type ItemOperations = Pick<
  Api,
  'workItem' | 'workItems' | 'inbox' | `${'claim' | 'release' | 'delegate' | 'complete' | 'reject'}WorkItem`
>;

export function workItemOperations(caller: Caller): ItemOperations {
  const { core, person } = caller;

  async function onItem(
    id: string,
    command: (call: commands.ItemCall) => Command<engine.WorkItem | null>,
  ): Promise<WorkItem> {
    const { caseId, result } = await submit(caller, 'work item', id, command({ id, person }));
    const item =
      result ?? orThrow<never>(commands.refuseClosedItem((await core.loaders.workItem(id))?.item ?? null, person));
    return workItemView(caller, caseId, item);
  }

  async function list(search: ReturnType<typeof searchInbox>, page: PageArgs): Promise<Connection<WorkItem>> {
    const { rows, hasNextPage, count } = await runSearch(
      core.database,
      search,
      pageRequest(page, core.limits, 'time', 'id', 'number'),
    );
    return connectionOf(
      rows.map(({ position, row }) => ({ position, row: workItemView(caller, row.caseId, row.item) })),
      hasNextPage,
      count,
    );
  }

  return {
    workItem: (id) => caller.workItem(id),
    inbox: (page = {}) => list(searchInbox(caller.inboxAudience, core.clock()), page),
    claimWorkItem: (id) => onItem(id, commands.claimWorkItem),
    releaseWorkItem: (id) => onItem(id, commands.releaseWorkItem),
    delegateWorkItem: ({ id, to }) => onItem(id, (call) => commands.delegateWorkItem(call, to)),
    rejectWorkItem: ({ id, reason }) => onItem(id, (call) => commands.rejectWorkItem(call, reason)),
    completeWorkItem: ({ id, outcome = null, resolution }) =>
      onItem(id, (call) => commands.completeWorkItem(call, outcome, copyJson<JsonObject>(resolution ?? {}))),

    async workItems({ filter, ...page } = {}) {
      const { candidateGroup = null, ...criteria } = filter ?? {};
      if (!isName(candidateGroup ?? '') || !isName(criteria.assignee ?? '')) return emptyConnection();
      return list(
        searchWorkItems({
          ...criteria,
          ...caller.audience,
          candidate: candidateGroup === null ? null : labelOfGroup(candidateGroup),
        }),
        page,
      );
    },
  };
}
