import type { TypedDocumentNode } from '@graphql-typed-document-node/core';
import type { FormattedExecutionResult, GraphQLFormattedError } from 'graphql';
import { print } from 'graphql/language/printer';
import { CasegateError, messageOf, type ErrorCode } from '../common/errors';

/** A generated document, which types its data and variables, or plain GraphQL text. */
export type Document<Data, Variables> = TypedDocumentNode<Data, Variables> | string;

export interface Operation {
  query: string;
  variables?: Record<string, unknown>;
}

const printed = new WeakMap<object, string>();

export function operationOf<Data, Variables>(document: Document<Data, Variables>, given?: Variables): Operation {
  const variables = given as Operation['variables'];
  if (typeof document === 'string') return { query: document, variables };
  const query = printed.get(document) ?? print(document);
  printed.set(document, query);
  return { query, variables };
}

export function serialise(operation: Operation): string {
  try {
    return JSON.stringify(operation, refuseLossy);
  } catch (error) {
    throw new CasegateError('BAD_USER_INPUT', `The variables cannot be sent as JSON: ${messageOf(error)}`);
  }
}

function refuseLossy(key: string, value: unknown): unknown {
  // JSON.stringify would send null, which in a signal deletes the key.
  if (typeof value === 'number' && !Number.isFinite(value)) throw new Error(`"${key}" is ${value}.`);
  // It would send a Map, a Set or a Promise as `{}`, in which no policy finds an amount.
  if (typeof value === 'object' && value !== null && Symbol.toStringTag in value)
    throw new Error(`"${key}" is a ${String(value[Symbol.toStringTag])}.`);
  return value;
}

/** A result's data. Partial data is never returned: any error is thrown. */
export function dataOf({ data, errors }: FormattedExecutionResult<unknown, unknown>): unknown {
  if (errors?.[0]) throw errorOf(errors[0]);
  return data;
}

const MALFORMED = ['GRAPHQL_PARSE_FAILED', 'GRAPHQL_VALIDATION_FAILED', 'OPERATION_RESOLUTION_FAILURE', 'BAD_REQUEST'];

export function errorOf({ message, extensions }: GraphQLFormattedError): CasegateError {
  const { code = 'INTERNAL_SERVER_ERROR', ...details } = extensions ?? {};
  return new CasegateError(
    MALFORMED.includes(code as string) ? 'BAD_USER_INPUT' : (code as ErrorCode),
    message,
    details,
  );
}
