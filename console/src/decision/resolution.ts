import { isObject, type Json, type JsonObject } from '../../../src/common/json';
import { textOf } from '../ui/form';
import { parseJson, parseObject } from '../ui/json-input';

export interface ResolutionField {
  key: string;
  /** The name of its control, which cannot clash with another in the form. */
  name: string;
  label: string;
  kind: 'choice' | 'text' | 'number' | 'json';
  choices: Json[];
  required: boolean;
  schema: JsonObject;
}

/** The control that takes the whole resolution, where the schema lists no properties. */
export const WHOLE = 'resolution';

/** A field for each property. The server enforces the schema, so whatever has no control of its own is typed as JSON. */
export function fieldsOf(schema: JsonObject | null | undefined, hasOutcomes: boolean): ResolutionField[] | null {
  if (!isObject(schema?.properties)) return null;
  const required = Array.isArray(schema.required) ? schema.required : [];
  return Object.entries(schema.properties)
    .filter(([key]) => key !== 'assigneeId' && !(key === 'outcome' && hasOutcomes))
    .map(([key, given], index) => {
      const property = isObject(given) ? given : {};
      const choices = Array.isArray(property.enum) ? property.enum : property.type === 'boolean' ? [true, false] : [];
      return {
        key,
        name: `field-${index}`,
        label: typeof property.title === 'string' ? property.title : key,
        kind: choices.length ? 'choice' : kindOf(property.type),
        choices,
        required: required.includes(key),
        schema: property,
      };
    });
}

function kindOf(type: Json | undefined): ResolutionField['kind'] {
  if (type === 'string') return 'text';
  return type === 'number' || type === 'integer' ? 'number' : 'json';
}

/** A field left empty is left out. */
export function readResolution(fields: ResolutionField[] | null, values: FormData): JsonObject {
  if (!fields) return parseObject(textOf(values, WHOLE), 'The resolution');
  const filled = fields.filter((field) => textOf(values, field.name) !== '');
  return Object.fromEntries(filled.map((field) => [field.key, valueOf(field, textOf(values, field.name))]));
}

function valueOf({ kind, label }: ResolutionField, text: string): Json {
  if (kind === 'text') return text;
  return kind === 'number' ? Number(text) : parseJson(text, label);
}
