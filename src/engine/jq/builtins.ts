import { getKey, isObject, type Json } from '../../common/json';
import { branch, collect, combine, EMPTY, IDENTITY, iterate, pipe, single, type Filter } from './filters';
import { LEAVE_TO_JQ, type Run } from './run';
import { describe, isTruthy, KEY_STEPS, keysByCodePoint, keysInOrder, typeOf } from './values';

const ITEMS = iterate(false);

/** The functions that run without jq, by name and number of arguments. */
export const BUILTINS: Record<string, (...args: Filter[]) => Filter> = {
  'empty/0': () => EMPTY,
  'not/0': () => single((input) => !isTruthy(input)),
  'type/0': () => single(typeOf),
  'length/0': () => single(length),
  'keys/0': () => single(keys),
  'to_entries/0': () => single(toEntries),
  'infinite/0': () => single(infinite),
  'has/1': (key) => combine(IDENTITY, key, has),
  'map/1': (item) => collect(pipe(ITEMS, item)),
  'select/1': (condition) => branch(condition, IDENTITY, EMPTY),
  'any/0': () => any(ITEMS),
  'any/1': (condition) => any(pipe(ITEMS, condition)),
  'any/2': (items, condition) => any(pipe(items, condition)),
  'all/0': () => all(ITEMS),
  'all/1': (condition) => all(pipe(ITEMS, condition)),
  'all/2': (items, condition) => all(pipe(items, condition)),
};

function any(conditions: Filter): Filter {
  return single((input, run) => conditions.each(input, run, isTruthy));
}

function all(conditions: Filter): Filter {
  return single((input, run) => !conditions.each(input, run, (value) => !isTruthy(value)));
}

function infinite(_input: Json, run: Run): Json {
  run.madeInfinite = true;
  return Infinity;
}

function length(input: Json, run: Run): Json {
  if (input === null) return 0;
  if (Array.isArray(input)) return input.length;
  if (typeof input === 'number') return Math.abs(input);
  if (typeof input === 'boolean') return run.fail(`${describe(input)} has no length`);
  if (typeof input === 'string') {
    run.spend(input.length >> 2);
    // Code points: each low surrogate ends a pair.
    return input.replace(/[\udc00-\udfff]/g, '').length;
  }
  const count = Object.keys(input).length;
  run.spend(KEY_STEPS * count);
  return count;
}

function keys(input: Json, run: Run): Json {
  if (isObject(input)) return keysByCodePoint(input, run);
  if (!Array.isArray(input)) return run.fail(`${describe(input)} has no keys`);
  run.spend(input.length);
  return input.map((_item, index) => index);
}

function toEntries(input: Json, run: Run): Json {
  if (Array.isArray(input)) throw LEAVE_TO_JQ;
  if (!isObject(input)) return run.fail(`${describe(input)} has no keys`);
  return keysInOrder(input, run).map((key) => run.built({ key, value: getKey(input, key) ?? null }));
}

function has(input: Json, key: Json): Json {
  if (input === null) return false;
  if (isObject(input) && typeof key === 'string') return Object.hasOwn(input, key);
  throw LEAVE_TO_JQ;
}
