import { GraphQLError, GraphQLScalarType, Kind, type ValueNode } from 'graphql';
import { GraphQLDateTime } from 'graphql-scalars';
import { isObject, setKey, type Json, type JsonObject } from '../common/json';

export const DateTimeScalar = new GraphQLScalarType<Date, string>({
  name: 'DateTime',
  description: 'An RFC 3339 time with its offset, such as `2030-01-31T09:30:00.000Z`. The server sends UTC.',
  // Strings come from the log, which already holds them in this form.
  serialize: (value) => (typeof value === 'string' ? value : (value as Date).toISOString()),
  parseValue: GraphQLDateTime.parseValue,
  parseLiteral: GraphQLDateTime.parseLiteral,
});

export const JsonScalar = new GraphQLScalarType({
  name: 'JSON',
  description: 'Any JSON value, sent as itself and not as a string.',
  parseValue: (value) => value,
  parseLiteral: (node, variables) => fromLiteral(node, variables ?? {}),
});

export const JsonObjectScalar = new GraphQLScalarType({
  name: 'JSONObject',
  description: 'A JSON object, sent as itself and not as a string.',
  parseValue: requireObject,
  parseLiteral: (node, variables) => requireObject(fromLiteral(node, variables ?? {})),
});

function requireObject(value: unknown): JsonObject {
  if (isObject(value)) return value;
  const hint = typeof value === 'string' ? ' Send the object itself, not its JSON text.' : '';
  throw new GraphQLError(
    `Expected a JSON object, but found ${Array.isArray(value) ? 'a list' : `a ${typeof value}`}.${hint}`,
  );
}

/** Undefined for a variable that was not given. The stock parsers make objects with no prototype. */
function fromLiteral(node: ValueNode, variables: Record<string, unknown>): Json | undefined {
  switch (node.kind) {
    case Kind.NULL:
      return null;
    case Kind.STRING:
    case Kind.BOOLEAN:
      return node.value;
    case Kind.INT:
    case Kind.FLOAT:
      return Number(node.value);
    case Kind.ENUM:
      throw new GraphQLError(`${node.value} is not JSON. Put it in double quotes.`, { nodes: node });
    case Kind.LIST:
      return node.values.map((item) => fromLiteral(item, variables) ?? null);
    case Kind.OBJECT: {
      const object: JsonObject = {};
      for (const field of node.fields) {
        const value = fromLiteral(field.value, variables);
        if (value !== undefined) setKey(object, field.name.value, value);
      }
      return object;
    }
    case Kind.VARIABLE: {
      const value = Object.hasOwn(variables, node.name.value) ? variables[node.name.value] : undefined;
      return value instanceof Date ? value.toISOString() : (value as Json | undefined);
    }
  }
}
