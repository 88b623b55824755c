import { getKey, isObject, type Json, type JsonObject } from '../../common/json';
import { LEAVE_TO_JQ, type Run } from './run';

/** Fuel for each key of an object that is listed, sorted or copied. */
export const KEY_STEPS = 10;

const TYPE_ORDER = ['null', 'boolean', 'number', 'string', 'array', 'object'];

export function isTruthy(value: Json): boolean {
  return value !== null && value !== false;
}

export function typeOf(value: Json): string {
  if (value === null) return 'null';
  return Array.isArray(value) ? 'array' : typeof value;
}

/** For error messages: the type, and the value where that is short. */
export function describe(value: Json): string {
  const isLong = typeof value === 'string' ? value.length > 40 : typeof value === 'object' && value !== null;
  return isLong ? typeOf(value) : `${typeOf(value)} (${JSON.stringify(value)})`;
}

/** `target[key]`, or undefined where jq raises an error. */
export function lookUp(target: Json, key: Json): Json | undefined {
  if (typeof key === 'string') {
    if (target === null) return null;
    return isObject(target) ? (getKey(target, key) ?? null) : undefined;
  }
  if (typeof key !== 'number' || !Number.isInteger(key)) throw LEAVE_TO_JQ;
  if (target === null) return null;
  return Array.isArray(target) ? (target.at(key) ?? null) : undefined;
}

/** The order of `.[]`: jq would have been given the input with its keys sorted. */
export function keysInOrder(object: JsonObject, run: Run): string[] {
  const keys = Object.keys(object);
  run.spend(KEY_STEPS * keys.length);
  // jq keeps the order in which an expression added keys, and JavaScript does not for keys like "1".
  if (keys.length > 1 && run.hasBuilt(object)) throw LEAVE_TO_JQ;
  return keys.sort();
}

export function keysByCodePoint(object: JsonObject, run: Run): string[] {
  const keys = Object.keys(object);
  run.spend(KEY_STEPS * keys.length);
  return keys.sort((a, b) => compareText(a, b, run));
}

export function equals(a: Json, b: Json, run: Run): boolean {
  if (typeof a === 'string') run.spend(a.length >> 8);
  if (a === b) return true;
  return typeof a === 'object' && typeof b === 'object' && a !== null && b !== null && compare(a, b, run) === 0;
}

/** jq's order of all values: negative, zero or positive. */
export function compare(a: Json, b: Json, run: Run): number {
  run.spend(1);
  if (typeof a === 'string' && typeof b === 'string') return compareText(a, b, run);
  if (a === b) return 0;
  if (typeof a === 'number' && typeof b === 'number') return a - b;
  if (typeof a === 'boolean' && typeof b === 'boolean') return a ? 1 : -1;
  if (Array.isArray(a) && Array.isArray(b)) return compareArrays(a, b, run);
  if (isObject(a) && isObject(b)) return compareObjects(a, b, run);
  return TYPE_ORDER.indexOf(typeOf(a)) - TYPE_ORDER.indexOf(typeOf(b));
}

function compareText(a: string, b: string, run: Run): number {
  const length = Math.min(a.length, b.length);
  let at = 0;
  while (at < length && a.charCodeAt(at) === b.charCodeAt(at)) at++;
  run.spend(at >> 3);
  return (a.codePointAt(at) ?? -1) - (b.codePointAt(at) ?? -1);
}

function compareArrays(a: Json[], b: Json[], run: Run): number {
  for (let i = 0; i < a.length && i < b.length; i++) {
    const order = compare(a[i] ?? null, b[i] ?? null, run);
    if (order !== 0) return order;
  }
  return a.length - b.length;
}

function compareObjects(a: JsonObject, b: JsonObject, run: Run): number {
  run.spend(8 * KEY_STEPS);
  const keys = keysByCodePoint(a, run);
  const valuesOf = (object: JsonObject): Json[] => keys.map((key) => getKey(object, key) ?? null);
  return compareArrays(keys, keysByCodePoint(b, run), run) || compareArrays(valuesOf(a), valuesOf(b), run);
}
