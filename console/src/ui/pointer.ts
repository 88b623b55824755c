import { getKey, isObject, type Json } from '../../../src/common/json';

/** The keys along an RFC 6901 pointer. */
export function keysOf(pointer: string): string[] {
  const tokens = pointer.split('/').slice(1);
  return tokens.map((token) => token.replaceAll('~1', '/').replaceAll('~0', '~'));
}

export function valueAt(root: Json, keys: string[]): Json | undefined {
  return keys.reduce<Json | undefined>((value, key) => {
    if (Array.isArray(value)) return value[Number(key)];
    return isObject(value) ? getKey(value, key) : undefined;
  }, root);
}

/** A tree of the places that a patch wrote. */
export interface Marks {
  written: boolean;
  within: Map<string, Marks>;
}

export function marksOf(pointers: string[]): Marks {
  const root: Marks = { written: false, within: new Map() };
  for (const pointer of pointers) {
    let marks = root;
    for (const key of keysOf(pointer)) {
      const next = marks.within.get(key) ?? { written: false, within: new Map<string, Marks>() };
      marks.within.set(key, next);
      marks = next;
    }
    marks.written = true;
  }
  return root;
}
