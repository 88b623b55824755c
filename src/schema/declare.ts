import 'reflect-metadata';
import { ObjectType, registerEnumType } from 'type-graphql';

/**
 * An object type whose values are the runtime's views, not instances of the class. Its fields use
 * graphql-js's default resolver, which reads a property or calls a method, and copies nothing.
 */
export function ViewType(description: string, name?: string): ClassDecorator {
  const options = { description, simpleResolvers: true };
  return name === undefined ? ObjectType(options) : ObjectType(name, options);
}

/** An enum of strings. Given the runtime's union as `Value`, the compiler keeps the two in step. */
export function describedEnum<Value extends string>(
  name: string,
  description: string,
  values: Record<Value, string>,
): Record<string, string> {
  const entries = Object.entries<string>(values);
  const members = Object.fromEntries(entries.map(([value]) => [value, value]));
  const valuesConfig = Object.fromEntries(entries.map(([value, text]) => [value, { description: text }]));
  registerEnumType(members, { name, description, valuesConfig });
  return members;
}
