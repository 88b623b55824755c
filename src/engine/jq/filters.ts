import { getKey, isObject, type Json } from '../../common/json';
import type { Run } from './run';
import { describe, isTruthy, keysInOrder } from './values';

type One = (input: Json, run: Run) => Json;

/** A compiled piece of jq. */
export interface Filter {
  /** Hands each output to `emit` until that returns true, and says whether it did. */
  each: (input: Json, run: Run, emit: (output: Json) => boolean) => boolean;
  /** A shortcut with no callbacks, for a filter that always has exactly one output. */
  one: One | undefined;
}

export function single(one: One): Filter {
  return { each: (input, run, emit) => emit(one(input, run)), one };
}

export function stream(each: Filter['each']): Filter {
  return { each, one: undefined };
}

export const IDENTITY = single((input) => input);
export const EMPTY = stream(() => false);

export function constant(value: Json): Filter {
  return single(() => value);
}

export function pipe(left: Filter, right: Filter): Filter {
  if (left === IDENTITY) return right;
  const [first, second] = [left.one, right.one];
  if (first && second) {
    return single((input, run) => {
      run.spend(1);
      return second(first(input, run), run);
    });
  }
  return stream((input, run, emit) => {
    run.spend(1);
    return left.each(input, run, (value) => {
      run.spend(1);
      return right.each(value, run, emit);
    });
  });
}

export function comma(left: Filter, right: Filter): Filter {
  return stream((input, run, emit) => {
    run.spend(1);
    return left.each(input, run, emit) || right.each(input, run, emit);
  });
}

/** Every pair of outputs. As in jq, the right side runs first and varies slowest. */
export function combine(left: Filter, right: Filter, join: (a: Json, b: Json, run: Run) => Json): Filter {
  const [first, second] = [left.one, right.one];
  if (first && second) {
    return single((input, run) => {
      run.spend(1);
      const b = second(input, run);
      return join(first(input, run), b, run);
    });
  }
  return stream((input, run, emit) => {
    run.spend(1);
    return right.each(input, run, (b) =>
      left.each(input, run, (a) => {
        run.spend(1);
        return emit(join(a, b, run));
      }),
    );
  });
}

export function branch(condition: Filter, whenTrue: Filter, whenFalse: Filter): Filter {
  const [test, yes, no] = [condition.one, whenTrue.one, whenFalse.one];
  if (test && yes && no) {
    return single((input, run) => {
      run.spend(1);
      return isTruthy(test(input, run)) ? yes(input, run) : no(input, run);
    });
  }
  return stream((input, run, emit) => {
    run.spend(1);
    return condition.each(input, run, (value) => {
      run.spend(1);
      return (isTruthy(value) ? whenTrue : whenFalse).each(input, run, emit);
    });
  });
}

/** `left // right`. An error on the left is not caught. */
export function alternative(left: Filter, right: Filter): Filter {
  const [first, second] = [left.one, right.one];
  if (first && second) {
    return single((input, run) => {
      run.spend(1);
      const value = first(input, run);
      return isTruthy(value) ? value : second(input, run);
    });
  }
  return stream((input, run, emit) => {
    run.spend(1);
    let found = false;
    const stopped = left.each(input, run, (value) => {
      run.spend(1);
      if (!isTruthy(value)) return false;
      found = true;
      return emit(value);
    });
    return found ? stopped : right.each(input, run, emit);
  });
}

/** `.[]`, or `.[]?` if optional. */
export function iterate(optional: boolean): Filter {
  return stream((input, run, emit) => {
    if (isObject(input)) return keysInOrder(input, run).some((key) => emit(getKey(input, key) ?? null));
    if (!Array.isArray(input)) return optional ? false : run.fail(`Cannot iterate over ${describe(input)}`);
    return input.some((item) => {
      run.spend(1);
      return emit(item);
    });
  });
}

/** `[items]`. */
export function collect(items: Filter): Filter {
  return single((input, run) => {
    run.spend(1);
    const array: Json[] = [];
    items.each(input, run, (item) => {
      array.push(item);
      return false;
    });
    return array;
  });
}
