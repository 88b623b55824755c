import type { MigrationInterface, QueryRunner } from 'typeorm';

const TABLES = `
CREATE TABLE casegate.case_definition (
  id uuid PRIMARY KEY,
  namespace text NOT NULL,
  name text NOT NULL,
  version text NOT NULL,
  source text NOT NULL,
  replaced boolean NOT NULL
);
CREATE UNIQUE INDEX definition_version_is_unique ON casegate.case_definition (name, namespace, version) WHERE NOT replaced;

CREATE TABLE casegate.policy (
  digest text PRIMARY KEY,
  source text NOT NULL
);

-- Room is left in each page, so that a step can rewrite its case's row without touching an index.
-- Rows that are rewritten are not compressed: with a large context, that would be most of a change's cost.
CREATE TABLE casegate.case_instance (
  id uuid PRIMARY KEY,
  tenant text NOT NULL,
  definition_id uuid NOT NULL,
  parent_id uuid,
  revision integer NOT NULL,
  status text NOT NULL,
  outcome text,
  idle boolean NOT NULL,
  context jsonb NOT NULL,
  context_version integer NOT NULL,
  pending_action_gate jsonb,
  origin json NOT NULL,
  progress json NOT NULL,
  last_sequence integer NOT NULL,
  head_hash text NOT NULL,
  wake_at timestamptz,
  started_at timestamptz NOT NULL,
  changed_at timestamptz NOT NULL,
  ended_at timestamptz,
  CONSTRAINT ended_case_has_time CHECK ((status IN ('RUNNING', 'SUSPENDED')) = (ended_at IS NULL)),
  CONSTRAINT ended_case_has_no_gate CHECK (ended_at IS NULL OR pending_action_gate IS NULL)
) WITH (fillfactor = 70, toast_tuple_target = 4000);
ALTER TABLE casegate.case_instance ALTER context SET STORAGE EXTERNAL;
CREATE INDEX case_by_start ON casegate.case_instance (tenant, started_at, id);
CREATE INDEX case_unfinished ON casegate.case_instance (tenant, started_at, id) WHERE status <> 'COMPLETED';
CREATE INDEX case_by_parent ON casegate.case_instance (parent_id) WHERE parent_id IS NOT NULL;
CREATE INDEX case_by_wake ON casegate.case_instance (wake_at, id) WHERE wake_at IS NOT NULL;

CREATE TABLE casegate.plan_item (
  case_id uuid NOT NULL,
  binding integer NOT NULL,
  data json NOT NULL,
  input json,
  state json,
  tenant text,
  capability text,
  mode text,
  available_at timestamptz,
  routed_to text,
  avoid text[],
  token text,
  lease_expires_at timestamptz,
  PRIMARY KEY (case_id, binding),
  CONSTRAINT job_waits_or_is_leased CHECK (available_at IS NULL OR token IS NULL),
  CONSTRAINT lease_has_expiry CHECK ((token IS NULL) = (lease_expires_at IS NULL))
);
CREATE INDEX job_waiting ON casegate.plan_item (capability, available_at) WHERE available_at IS NOT NULL;
CREATE INDEX job_leased ON casegate.plan_item (lease_expires_at) WHERE lease_expires_at IS NOT NULL;

CREATE TABLE casegate.case_event (
  case_id uuid NOT NULL,
  sequence integer NOT NULL,
  bytes integer NOT NULL DEFAULT 0,
  at timestamptz NOT NULL,
  type text NOT NULL,
  binding text,
  actor json NOT NULL,
  data json NOT NULL,
  hash text NOT NULL,
  PRIMARY KEY (case_id, sequence)
);

CREATE TABLE casegate.context_snapshot (
  case_id uuid NOT NULL,
  version integer NOT NULL,
  sequence integer NOT NULL,
  context jsonb NOT NULL,
  PRIMARY KEY (case_id, version)
);

CREATE TABLE casegate.gate (
  case_id uuid NOT NULL,
  number integer NOT NULL,
  tenant text NOT NULL,
  status text NOT NULL,
  action_type text NOT NULL,
  voters text[] NOT NULL,
  opened_at timestamptz NOT NULL,
  data json NOT NULL,
  content json,
  bytes integer,
  PRIMARY KEY (case_id, number)
) WITH (toast_tuple_target = 4000);
CREATE INDEX gate_by_opening ON casegate.gate (tenant, opened_at, case_id, number);
CREATE INDEX gate_pending ON casegate.gate (tenant, opened_at, case_id, number) WHERE status = 'PENDING';
CREATE INDEX gate_by_voter ON casegate.gate USING gin (voters) WHERE voters <> '{}';

CREATE TABLE casegate.work_item (
  case_id uuid NOT NULL,
  number integer NOT NULL,
  revision integer NOT NULL,
  tenant text NOT NULL,
  gate integer,
  status text NOT NULL,
  assignee text,
  seen_by text[] NOT NULL,
  excluded text[] NOT NULL,
  inbox_of text[] NOT NULL,
  voters text[] NOT NULL,
  created_at timestamptz NOT NULL,
  due_at timestamptz NOT NULL,
  closed_at timestamptz,
  data json NOT NULL,
  payload json,
  PRIMARY KEY (case_id, number),
  CONSTRAINT closed_item_has_time CHECK ((status IN ('PENDING', 'ASSIGNED')) = (closed_at IS NULL))
);
CREATE INDEX work_item_by_creation ON casegate.work_item (tenant, created_at, case_id, number);
CREATE INDEX inbox_by_deadline ON casegate.work_item (tenant, due_at, case_id, number) WHERE closed_at IS NULL;
CREATE INDEX inbox_by_audience ON casegate.work_item USING gin (inbox_of) WHERE closed_at IS NULL;

CREATE TABLE casegate.mailbox_message (
  case_id uuid NOT NULL,
  session integer NOT NULL,
  sequence integer NOT NULL,
  context_version integer NOT NULL,
  bytes integer NOT NULL,
  input json NOT NULL,
  PRIMARY KEY (case_id, session, sequence)
);

CREATE TABLE casegate.outbox (
  case_id uuid NOT NULL,
  number integer NOT NULL,
  tenant text NOT NULL,
  letter json NOT NULL,
  PRIMARY KEY (case_id, number)
);

CREATE TABLE casegate.idempotency_key (
  case_id uuid NOT NULL,
  operation text NOT NULL,
  key text NOT NULL,
  fingerprint text NOT NULL,
  PRIMARY KEY (case_id, operation, key)
);

CREATE TABLE casegate.worker (
  tenant text NOT NULL,
  name text NOT NULL,
  capability text NOT NULL,
  modes text[] NOT NULL,
  last_seen_at timestamptz NOT NULL,
  PRIMARY KEY (tenant, name, capability)
);`;

export class Initial1798156800000 implements MigrationInterface {
  readonly name = 'Initial1798156800000';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(TABLES);
  }

  down(): Promise<void> {
    return Promise.reject(
      new Error('Undoing this would delete every case. Drop the schema "casegate" if that is meant.'),
    );
  }
}
