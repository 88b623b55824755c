/** A string with interpolation is a `head`, then code, any `middle`s with more code, and a `tail`. */
export type TokenKind = 'field' | 'word' | 'number' | 'string' | 'head' | 'middle' | 'tail' | 'symbol';

export interface Token {
  kind: TokenKind;
  text: string;
  start: number;
  end: number;
}

// A backslash at the end of a comment's line carries the comment on.
const LAYOUT = /(?:[ \t\r\n]+|#(?:\\(?:\\|\r?\n)|[^\n])*)*/y;
const STRING_PART = /.(?:[^"\\]|\\[^(])*("|\\\()?/sy;
const SYMBOL = /[$@]\w+|\?\/\/|\/\/=?|[-+*/%|<>=!]=|\.\.|./suy;
const PATTERNS: [TokenKind, RegExp][] = [
  ['field', /\.[A-Za-z_]\w*/y],
  ['word', /[A-Za-z_]\w*(?:::[A-Za-z_]\w*)*/y],
  ['number', /(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?/y],
];

/** Splits any text where jq would, leaving out comments and white space. What jq has no token for is a `symbol`. */
export function tokenize(source: string): Token[] {
  const tokens: Token[] = [];
  const open: ('parenthesis' | 'interpolation')[] = [];
  let at = 0;

  function match(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = at;
    return pattern.exec(source);
  }

  function stringPart(isFirst: boolean): [TokenKind, string] {
    const [text = '', ending] = match(STRING_PART) ?? [];
    if (ending === undefined) return ['symbol', text];
    if (ending === '"') return [isFirst ? 'string' : 'tail', text];
    open.push('interpolation');
    return [isFirst ? 'head' : 'middle', text];
  }

  function next(): [TokenKind, string] {
    if (source[at] === '"') return stringPart(true);
    if (source[at] === ')' && open.pop() === 'interpolation') return stringPart(false);
    if (source[at] === '(') open.push('parenthesis');
    for (const [kind, pattern] of PATTERNS) {
      const found = match(pattern);
      if (found) return [kind, found[0]];
    }
    return ['symbol', match(SYMBOL)?.[0] ?? ''];
  }

  while ((at += match(LAYOUT)?.[0].length ?? 0) < source.length) {
    const [kind, text] = next();
    tokens.push({ kind, text, start: at, end: (at += text.length) });
  }
  return tokens;
}
