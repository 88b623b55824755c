import { CasegateError } from '../common/errors';

/** An expected failure: the command prints the message alone, and exits with 1. */
export function failure(message: string): CasegateError {
  return new CasegateError('BAD_USER_INPUT', message);
}

export function count(number: number, one: string, many = `${one}s`): string {
  return `${number} ${number === 1 ? one : many}`;
}
