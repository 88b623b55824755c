import { createClient } from 'casegate/client';
import { cleanUpLater } from '../support/clean-up';

export const auth = { secret: 'a secret for tests, of at least 32 bytes' };

export function definition(name, binding, done = '.done == true') {
  const spec = { bindings: [{ name: 'work', ...binding }], completion: { doneWhen: done } };
  if (binding.capability) spec.capabilities = [{ name: binding.capability }];
  return JSON.stringify({ name, version: '1.0.0', spec });
}

/** Opens a task for `group` in a case that has one, and otherwise only holds a context. */
export const NOTES = definition('notes', {
  when: '.group != null',
  humanTask: { title: 'Read', candidateGroups: '[.group]', expiresInExpression: '.within // "P9D"' },
});

export function clientOf(options) {
  const client = createClient(options);
  cleanUpLater(() => client.close());
  return client;
}

export async function collect(feed, into = []) {
  for await (const message of feed) into.push(message);
  return into;
}

export const range = (from, to) => Array.from({ length: to - from + 1 }, (_, index) => from + index);

export const aborted = (signal) =>
  new Promise((resolve) => (signal.aborted ? resolve() : signal.addEventListener('abort', resolve)));
