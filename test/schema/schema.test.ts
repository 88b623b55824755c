import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isEnumType, isObjectType, lexicographicSortSchema, printSchema, validateSchema } from 'graphql';
import { buildCasegateSchema } from '../../src/resolvers/build';

const schema = buildCasegateSchema();
const types = Object.values(schema.getTypeMap()).filter(({ name }) => !name.startsWith('__'));

test('the schema is valid', () => {
  expect(validateSchema(schema)).toEqual([]);
});

test('schema.graphql is current', () => {
  expect(readFileSync(join(__dirname, '../../schema.graphql'), 'utf8')).toContain(
    printSchema(lexicographicSortSchema(schema)),
  );
});

test('every type, field, argument and enum value has a description', () => {
  const membersOf = (type) =>
    isEnumType(type) ? type.getValues() : Object.values(type.getFields?.() ?? type.args ?? {});
  const undescribed = (part, path) => [
    ...(part.description ? [] : [path]),
    ...membersOf(part).flatMap((member) => undescribed(member, `${path}.${member.name}`)),
  ];
  expect(types.flatMap((type) => undescribed(type, type.name))).toEqual([]);
});

test('only fields that take arguments or close a cycle of types have a resolver', () => {
  const roots = [schema.getQueryType(), schema.getMutationType(), schema.getSubscriptionType()];
  const resolved = types
    .filter((type) => isObjectType(type) && !roots.includes(type))
    .flatMap((type) =>
      Object.values(type.getFields())
        .filter(({ resolve, args }) => resolve && args.length === 0)
        .map(({ name }) => `${type.name}.${name}`),
    );
  expect(resolved.sort()).toEqual(['Gate.case', 'WorkItem.case', 'WorkItem.gate']);
});
