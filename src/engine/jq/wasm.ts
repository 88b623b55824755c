import type { Json } from '../../common/json';
import { canonical, cleanText } from '../storable';
import type { JqResult } from './expression';
import { callJq } from './thread';

const MAX_OUTPUT_BYTES = 8 * 1024 * 1024;
const MAX_ERROR_CHARS = 500;

/** Evaluates with real jq. `code` is a valid expression that does not end in a comment. */
export function evaluateInWasm(code: string, input: Json, timeoutMs: number): JqResult {
  // Both the result and the error are bounded inside jq, whose memory is capped. No JSON text starts with "!".
  const program = `try ([first(${code})][0] | tojson
    | if utf8bytelength > ${MAX_OUTPUT_BYTES} then error("The result is over ${MAX_OUTPUT_BYTES} bytes.") end)
    catch ("!" + tostring[:${MAX_ERROR_CHARS}])`;
  try {
    const reply = callJq({ program, inputText: canonical(input), timeoutMs });
    if (reply.status === 'timedOut') {
      return { ok: false, error: `The expression ran for more than ${timeoutMs} ms.`, timedOut: true };
    }
    if (reply.status === 'aborted') return failure('The expression ran out of memory.');
    if (reply.exitCode !== 0) return failure(reply.stderr);
    if (reply.stdout.startsWith('!')) return failure(reply.stdout.slice(1));
    return { ok: true, value: JSON.parse(reply.stdout, clampNumber) as Json };
  } catch (error) {
    // JSON nested past the stack's depth, or a thread that could not start.
    return failure(`The expression could not be evaluated: ${(error as Error).message}`);
  }
}

function failure(message: string): JqResult {
  return { ok: false, error: cleanText(message, MAX_ERROR_CHARS), timedOut: false };
}

/** jq prints `infinite` as the largest double, but a literal such as 1e1000 as it was written. */
function clampNumber(_key: string, value: unknown): unknown {
  return typeof value === 'number' ? Math.max(-Number.MAX_VALUE, Math.min(value, Number.MAX_VALUE)) + 0 : value;
}
