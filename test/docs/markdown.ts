import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../support/process';

/** Where the README and the tutorial expect the server. */
export const DOCS_HOST = '127.0.0.1:4000';

const FENCE = /^```(\w*)\n(.*?)^```$/gms;

const read = (page: string) => readFileSync(join(ROOT, page), 'utf8');

export const blocksOf = (page: string) =>
  [...read(page).matchAll(FENCE)].map(([, language, text]) => ({ language, text: text! }));

export const proseOf = (page: string) => read(page).replace(FENCE, '');

/** A shell command's words, without their quotes. The tests need no shell. */
export const wordsOf = (command: string) =>
  [...command.replaceAll('\\\n', '').matchAll(/'([^']*)'|"([^"]*)"|(\S+)/g)].map(
    ([, single, double, bare]) => (single ?? double ?? bare)!,
  );
