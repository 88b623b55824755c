import { createContext, Script } from 'node:vm';
import { Ajv, type ErrorObject, type Options, type ValidateFunction } from 'ajv';
import { Ajv2020 } from 'ajv/dist/2020';
import type { Json, JsonObject } from '../../common/json';
import { Problem } from '../document/shape';
import { quote } from '../document/wording';
import { byteSize, cleanText, formatPath } from '../storable';
import type { Schema } from './model';

const MAX_SCHEMA_BYTES = 128 * 1024;
const CHECK_TIMEOUT_MS = 500;

const OPTIONS: Options = {
  strict: false,
  strictSchema: true,
  allowMatchingProperties: true,
  validateFormats: false,
  ownProperties: true,
  inlineRefs: false,
  logger: false,
  keywords: ['$anchor'],
};

const DIALECTS = [
  { id: 'https://json-schema.org/draft/2020-12/schema', Compiler: Ajv2020, meta: new Ajv2020(OPTIONS) },
  { id: 'http://json-schema.org/draft-07/schema', Compiler: Ajv, meta: new Ajv(OPTIONS) },
];

/** Only these keywords can take longer than in proportion to the value. */
const MAY_RUN_AWAY = /"(pattern|patternProperties|uniqueItems|\$ref|\$dynamicRef|\$recursiveRef)":/;

/** Compiles a `startSchema` or a `resolutionSchema`. */
export function compileSchema(json: JsonObject): Schema | Problem {
  if (byteSize(json) > MAX_SCHEMA_BYTES) return new Problem(`is over ${MAX_SCHEMA_BYTES} bytes. Shorten it.`);
  const { $schema, ...body } = json;
  const bare = (id: Json): string => String(id).replace(/^https?:|#$/g, '');
  const dialect = DIALECTS.find(
    ({ id }) => $schema === undefined || (typeof $schema === 'string' && bare(id) === bare($schema)),
  );
  if (!dialect) return new Problem('has a $schema that is not supported. Use draft 2020-12 or draft-07.');
  if (body.$async !== undefined) return new Problem('has $async, which is not JSON Schema. Remove it.');
  if (!dialect.meta.validate(dialect.id, body)) {
    return new Problem(`is not valid JSON Schema: ${describe(dialect.meta.errors?.[0], 'schema')}`);
  }

  let validate: ValidateFunction;
  try {
    // A compiler of its own, so that two schemas with one $id never meet.
    const compiler = new dialect.Compiler({ ...OPTIONS, meta: false, validateSchema: false });
    validate = compiler.compile(body);
  } catch (error) {
    if (error instanceof RangeError) return new Problem('is too large or too circular to compile. Simplify it.');
    return new Problem(`is not valid JSON Schema: ${(error as Error).message.replace('strict mode: ', '')}.`);
  }

  const mayRunAway = MAY_RUN_AWAY.test(JSON.stringify(body));
  function check(value: Json, label: string): string | null {
    try {
      const valid = mayRunAway ? withTimeout(() => validate(value)) : validate(value);
      return valid ? null : describe(validate.errors?.at(-1), label);
    } catch {
      return `${label} took too long to check against its schema. Simplify the schema's patterns and references.`;
    }
  }
  return { json, check };
}

function describe(error: ErrorObject | undefined, label: string): string {
  const steps = (error?.instancePath ?? '').split('/').slice(1);
  const path = steps.map((step) =>
    /^\d+$/.test(step) ? Number(step) : step.replaceAll('~1', '/').replaceAll('~0', '~'),
  );
  const params: Record<string, unknown> = error?.params ?? {};
  const extra = params.additionalProperty ?? params.unevaluatedProperty;
  const allowed = params.allowedValues ?? params.allowedValue;
  const detail =
    typeof extra === 'string' ? `: ${quote(extra)}` : allowed === undefined ? '' : `: ${JSON.stringify(allowed)}`;
  return cleanText(`${formatPath(label, path)} ${error?.message ?? 'does not match'}${detail}.`);
}

const sandbox = createContext({});
const callWork = new Script('work()');

/** A vm's timeout is the one thing that stops a regular expression part-way. */
function withTimeout<T>(work: () => T): T {
  sandbox.work = work;
  try {
    return callWork.runInContext(sandbox, { timeout: CHECK_TIMEOUT_MS }) as T;
  } finally {
    sandbox.work = undefined;
  }
}
