import { loadDefinition } from '../../src/engine/definition/load';
import { ENGINE_LIMITS } from '../../src/engine/limits';

export const load = (source, limits = {}) => loadDefinition(source, { ...ENGINE_LIMITS, ...limits });

export function mustLoad(source) {
  const { value, diagnostics } = load(source);
  expect(diagnostics.filter(({ severity }) => severity === 'ERROR')).toEqual([]);
  return value;
}

/** A definition whose `spec` starts on line 4, at column 3. */
export const withSpec = (...lines) => `name: n\nversion: 1\nspec:\n${lines.map((line) => `  ${line}\n`).join('')}`;

/** A definition of one binding, `b`, whose other keys start on line 6, at column 7. */
export const withBinding = (...lines) => withSpec('bindings:', '  - name: b', ...lines.map((line) => `    ${line}`));

/** Takes the `^` out of a source, and gives the place where it stood. */
export function marked(source) {
  const before = source.slice(0, source.indexOf('^')).split('\n');
  return { source: source.replace('^', ''), line: before.length, column: before.at(-1).length + 1 };
}

export const REFUND = `dsl: "0.10"
namespace: shop
name: refund
version: "1.10"
title: Refund für Kunden
spec:
  startSchema:
    type: object
    required: [order]
    properties:
      order: { type: object }
  maxChainDepth: 12
  capabilities:
    - name: assess
      inputProjection: "{ order }"
      outputProjection: "{ offer: . }"
    - name: watch
      inputProjection: "{ events }"
      outputProjection: "{ alerts: . }"
  workers:
    - name: assessor
      capabilities: [assess]
      executionPolicy:
        timeoutMs: 5000
        retries: { maxAttempts: 2, backoff: EXPONENTIAL }
  bindings:
    - name: assess
      on:
        contextChange:
          filter: .order != null
      when: .offer == null
      capability: assess
      producedKeys: [offer]
      maxReproposals: 2
      conflictResolverStrategy: DEEP_MERGE
      action:
        actionType: refund
        parameters: "{ amount: .offer.amount }"
    - name: sign off
      on:
        contextChange: {}
      when: .offer != null
      contextWrite: { stage: signing }
      humanTask:
        candidateGroups: [finance]
        excludedUsers: "[.order.clerk]"
        expiresIn: PT24H
        escalate: { after: PT4H, to: [directors] }
        outcomes: [PAY, KEEP]
    - name: watch
      on:
        schedule: { cron: "0 9 * * MON", timezone: Europe/Paris }
      capability: watch
      lifecycleScope: COMPOUND
      executionMode: REINVOKED
    - name: pay
      when: '.["sign off"].outcome == "PAY"'
      subCase:
        name: payout
        version: "2.0"
        outputMapping: "{ payment: . }"
  compounds:
    - name: review
      scopedBindings:
        assess: PARTICIPANT
        sign off: PARTICIPANT
        watch: COMPANION
  goals:
    - name: paid
      condition: .payment != null
    - name: kept
      kind: declined
      condition: '.["sign off"].outcome == "KEEP"'
  completion:
    declined:
      status: CANCELLED
      anyOf: [kept]
    success:
      allOf: [paid, { anyOf: [paid, kept] }]
`;

export const POLICY = `name: refunds
rules:
  - name: large
    actionType: [refund, credit]
    when: (.action.parameters.amount // infinite) > 500
    reason: A large refund needs two people
    candidateGroups: [finance]
    excludedUsers: "[.context.clerk]"
    approvals: 2
    excludeInitiator: true
    expiresIn: PT8H
    reversible: false
    amendable: true
    scope: money
    escalate: { after: PT2H, to: [directors] }
    evidence: "{ amount: .action.parameters.amount }"
  - reason: The owner sees everything
    candidateUsers: "[.context.owner]"
`;
