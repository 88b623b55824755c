import { CombinedGraphQLErrors, ServerError } from '@apollo/client';

/** Something wrong with what was typed, found before it was sent. */
export class InputError extends Error {}

export function codeOf(error: unknown): unknown {
  return CombinedGraphQLErrors.is(error) ? error.errors[0]?.extensions?.code : undefined;
}

/** Whether asking again, unchanged, can help. */
export function isPassing(error: unknown): boolean {
  const code = codeOf(error);
  return code === undefined || code === 'UNAVAILABLE' || code === 'OVERLOADED';
}

export function messageOf(error: unknown): string {
  if (error instanceof InputError || CombinedGraphQLErrors.is(error)) return error.message;
  if (!ServerError.is(error)) return 'The server did not answer. Check that it is running, then try again.';

  return `The server answered with status ${error.statusCode}. Try again in a moment.`;
}
