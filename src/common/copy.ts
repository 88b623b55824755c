/**
 * `{ ...record, ...changes }` for the records that every step copies. V8 gives the result of a spread a shape of its
 * own, which slows all code that then reads it. Not for users' JSON: a `__proto__` key would be assigned.
 */
export function copyOf<T extends object>(record: T, changes?: Partial<T>): T {
  return Object.assign({}, record, changes);
}
