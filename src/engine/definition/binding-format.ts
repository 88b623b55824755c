import { z } from 'zod';
import * as field from '../document/fields';
import { jsonMapping, mapping } from '../document/shape';
import { CASEHUB_KEYS } from './casehub-keys';
import { cronPattern, timezone } from './cron';
import { action, executionPolicy, humanTask, outcomePolicy, subCase } from './target-format';

const schedule = mapping(
  {
    every: field.durationMs.optional().describe('Ticks at this interval.'),
    cron: cronPattern.optional().describe('Five cron fields, or six with seconds first.'),
    after: field.durationMs.optional().describe('Ticks once, after this long.'),
    timezone: timezone.default('UTC').describe('The IANA time zone of the cron pattern.'),
  },
  { oneOf: ['every', 'cron', 'after'] },
);

const trigger = mapping(
  {
    contextChange: mapping(
      { filter: field.condition.optional().describe('jq that must hold, together with `when`.') },
      CASEHUB_KEYS.contextChange,
    )
      .optional()
      .describe('Fires when the context changes.'),
    schedule: schedule.optional().describe('Fires on the clock.'),
    scopeActivated: mapping({}).optional().describe('Fires when its compound or case starts.'),
  },
  { ...CASEHUB_KEYS.trigger, exclusive: [['contextChange', 'schedule', 'scopeActivated']] },
);

const contextWrite = jsonMapping('contextWrite', (json) => json);

export const participation = field.choice('PARTICIPANT', 'COMPANION');

export const binding = mapping(
  {
    name: field.name.describe('Unique among the bindings.'),
    description: field.text.optional().describe('For readers.'),
    on: trigger.optional().describe('What fires it. Default: contextChange.'),
    when: field.condition.optional().describe('jq over the context that must hold for it to fire.'),
    capability: field.name.optional().describe('Gives a job to a worker with this capability.'),
    humanTask: humanTask.optional().describe('Opens a task for a person.'),
    subCase: subCase.optional().describe('Starts a child case.'),
    producedKeys: z
      .array(field.name)
      .optional()
      .describe('The only keys it writes. Only bindings that list a key may write it.'),
    contextWrite: contextWrite.optional().describe('Written to the context as it fires.'),
    inputProjectionOverride: field.expression.optional().describe("jq in place of the capability's inputProjection."),
    conflictResolverStrategy: field
      .choice('LAST_WRITER_WINS', 'FIRST_WRITER_WINS', 'DEEP_MERGE', 'FAIL')
      .default('LAST_WRITER_WINS')
      .describe('What happens when its output meets a key that has another value.'),
    repeatable: field.flag.default(false).describe('Whether it can fire again after completing.'),
    outcomePolicy: outcomePolicy.optional().describe('What follows when a worker declines, fails or times out.'),
    executionPolicy: executionPolicy.optional().describe("Time-out and retries, in place of the worker's."),
    action: action.optional().describe("Derives the planned action from every result, in place of the worker's own."),
    maxReproposals: field.integer(0).default(0).describe('How often it fires again after a rejection.'),
    lifecycleScope: field
      .choice('BINDING', 'COMPOUND', 'CASE')
      .default('BINDING')
      .describe('How long its session lives.'),
    executionMode: field
      .choice('TRANSIENT', 'REINVOKED', 'PERSISTENT')
      .default('TRANSIENT')
      .describe('REINVOKED and PERSISTENT make it a session.'),
    participation: participation
      .optional()
      .describe('A COMPANION neither counts toward its compound nor faults the case.'),
  },
  {
    ...CASEHUB_KEYS.binding,
    oneOf: ['capability', 'humanTask', 'subCase'],
    spellings: { inputSchemaOverride: 'inputProjectionOverride' },
  },
);

export type BindingDocument = z.output<typeof binding>;
