import { Composer, type CST, isScalar, Lexer, type ParsedNode, Parser, type YAMLError } from 'yaml';
import type { Findings } from './findings';

/** The parser keeps several objects for each token, so the size of the text alone does not bound its memory. */
const MAX_TOKENS = 300_000;

/** Parses one YAML or JSON document. Null means that an error was reported. */
export function parseYaml(text: string, maxDepth: number, findings: Findings): ParsedNode | null {
  const fail = (offset: number, message: string): null => {
    findings.add('ERROR', { path: [], offset }, message);
    return null;
  };

  const unstorable = /[\0\p{Surrogate}]/u.exec(text);
  if (unstorable?.[0] === '\0') {
    return fail(unstorable.index, 'The file holds a NUL character, as UTF-16 text does. Save it as UTF-8.');
  }
  if (unstorable) return fail(unstorable.index, 'The file holds half of a surrogate pair. Remove it.');

  // Fed token by token, because deep nesting that reaches the composer can abort the whole process.
  const parser = new Parser();
  const tokens: CST.Token[] = [];
  let count = 0;
  for (const lexeme of new Lexer().lex(text)) {
    tokens.push(...parser.next(lexeme));
    if (parser.stack.length > maxDepth + 2) return fail(parser.offset, tooDeep(maxDepth));
    if (lexeme.trim() !== '' && ++count > MAX_TOKENS) {
      return fail(parser.offset, `The file has over ${MAX_TOKENS} YAML tokens. Move data out of it, or split it.`);
    }
  }
  tokens.push(...parser.end());

  // The library's check for duplicate keys is quadratic, so tree.ts does that.
  const documents = [...new Composer({ schema: 'core', uniqueKeys: false }).compose(tokens, true, text.length)];
  const errors = documents.flatMap((document) => document.errors).sort((a, b) => a.pos[0] - b.pos[0]);
  // What follows a syntax error is mostly its echo. A tab is the likelier cause wherever it comes.
  const error = errors.find(({ code }) => code === 'TAB_AS_INDENT') ?? errors[0];
  if (error) return fail(error.pos[0], explain(error, text));

  const [first, second] = documents.flatMap(({ contents }) =>
    contents === null || (isScalar(contents) && contents.value === null) ? [] : [contents],
  );
  if (second) return fail(second.range[0], 'A second YAML document starts here. Give each its own file.');
  return first ?? fail(0, 'The file is empty. Write a definition or a policy in it, or remove it.');
}

export function tooDeep(maxDepth: number): string {
  return `This is nested over ${maxDepth} levels deep. Flatten it.`;
}

function explain({ code, message, pos }: YAMLError, text: string): string {
  if (code === 'TAB_AS_INDENT') return 'This line is indented with a tab, which YAML does not allow. Use spaces.';
  const line = text.slice(text.lastIndexOf('\n', pos[0] - 1) + 1).split('\n', 1)[0] ?? '';
  const advice = /^[ -]*\w+: +\S/.test(line)
    ? 'Check the indentation here, and put a value that holds ": ", brackets or quotes inside single quotes.'
    : 'Check the indentation, brackets and quotes here and just above.';
  return `This is not valid YAML: ${message.slice(0, 200)}. ${advice}`;
}
