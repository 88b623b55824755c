import { createClient, type Client } from 'casegate/client';
import {
  ApproveDocument,
  CloseReviewDocument,
  InboxDocument,
  RejectDocument,
  SignalTransactionDocument,
  StartInvestigationDocument,
  type ItemFragment,
} from './generated/graphql';
import { Narrator } from './narrator';

export interface Stage {
  /** A server in local mode that serves this example. */
  url: string;
  say: (line: string) => void;
  /** Runs while a gate is pending, before the MLRO decides. */
  meanwhile?: (caseId: string) => Promise<void>;
}

const customer = { name: 'Example Trading Ltd', country: 'Freedonia', priorAlerts: 2 };

/** Plays two cases: one whose report is approved, and one whose report is rejected. */
export async function playStory(stage: Stage): Promise<void> {
  const { url } = stage;
  const cast = {
    bank: createClient({ url, user: 'bank' }),
    mlro: createClient({ url, user: 'mlro', groups: ['aml-mlro'] }),
    analyst: createClient({ url, user: 'analyst', groups: ['aml-analysts'] }),
  };
  try {
    await playApproval(stage, cast);
    await playRejection(stage, cast);
  } finally {
    for (const client of Object.values(cast)) client.close();
  }
}

type Cast = Record<'bank' | 'mlro' | 'analyst', Client>;

async function playApproval(stage: Stage, { bank, mlro }: Cast): Promise<void> {
  const { say } = stage;
  say('\n1. A report is approved\n');
  const narrator = await raiseAlert(stage, bank, 9500);
  const { caseId } = narrator;
  await narrator.tellChanges(({ risk }) => risk !== undefined);

  for (const { transaction, score } of [
    { transaction: { id: 'tx-2', amount: 9400 }, score: 65 },
    { transaction: { id: 'tx-3', amount: 9800 }, score: 95 },
  ]) {
    say(`The bank signals another transaction, of ${transaction.amount}.`);
    await bank.request(SignalTransactionDocument, { caseId, patch: { transaction } });
    await narrator.tellChanges(({ risk }) => risk?.score === score);
  }

  const id = await awaitGate(stage, mlro, narrator);
  say('The MLRO approves.');
  await mlro.request(ApproveDocument, { id, comment: 'A clear pattern' });
  await narrator.tellChanges();
  await narrator.tellStanding();
}

async function playRejection(stage: Stage, { bank, mlro, analyst }: Cast): Promise<void> {
  const { say } = stage;
  say('\n2. A report is rejected\n');
  const narrator = await raiseAlert(stage, bank, 48_000);
  await narrator.tellChanges(({ risk }) => risk !== undefined);

  const id = await awaitGate(stage, mlro, narrator);
  say('The MLRO rejects.');
  await mlro.request(RejectDocument, { id, reason: 'A documented sale of equipment' });
  await narrator.tellChanges((context) => 'actionGateRejected' in context);
  await narrator.tellStanding();

  const task = await awaitItem(analyst, narrator.caseId);
  say(`An analyst completes the task "${task.title}".`);
  await analyst.request(CloseReviewDocument, { id: task.id, resolution: { note: 'Invoice seen' } });
  await narrator.tellChanges();
  await narrator.tellStanding();
}

async function raiseAlert({ say }: Stage, bank: Client, amount: number): Promise<Narrator> {
  const context = { customer, transaction: { id: 'tx-1', amount } };
  const { startCase } = await bank.request(StartInvestigationDocument, { context });
  say(`A transaction of ${amount} raises an alert, and the bank starts case ${startCase.id}.`);
  return new Narrator(bank, startCase.id, say);
}

async function awaitGate({ say, meanwhile }: Stage, mlro: Client, narrator: Narrator): Promise<string> {
  const { title, gate } = await awaitItem(mlro, narrator.caseId);
  if (!gate) throw new Error(`Expected a gate, but found the task "${title}".`);
  say(`A gate holds the proposal "${gate.action.description}".`);
  say(`The MLRO's inbox says "${title}".`);
  await narrator.tellStanding();
  await meanwhile?.(narrator.caseId);
  return gate.id;
}

async function awaitItem(person: Client, caseId: string): Promise<ItemFragment> {
  for await (const { inboxChanged } of person.subscribe(InboxDocument)) {
    if (inboxChanged.workItem?.caseId === caseId) return inboxChanged.workItem;
  }
  throw new Error('The inbox feed ended.');
}
