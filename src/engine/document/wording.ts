import { distance } from 'fastest-levenshtein';

/** A user's text inside a message: short, on one line, and with invisible characters spelled out. */
export function quote(text: string): string {
  const shown = JSON.stringify(text.length > 80 ? `${text.slice(0, 80)}...` : text);
  return shown.replace(/(?! )[\p{Z}\p{Cf}]/gu, (char) => `\\u${char.codePointAt(0)?.toString(16).padStart(4, '0')}`);
}

export function listOf(words: readonly string[], conjunction: 'and' | 'or'): string {
  if (words.length > 30) return `${words.slice(0, 30).join(', ')} ${conjunction} ${words.length - 30} more`;
  return words.length < 2 ? words.join('') : `${words.slice(0, -1).join(', ')} ${conjunction} ${words.at(-1)}`;
}

/** The candidate that `word` is most likely a slip for. */
export function nearest(word: string, candidates: Iterable<string>): string | undefined {
  const typed = word.toLowerCase();
  let best: string | undefined;
  let limit = Math.max(2, Math.min(6, Math.floor(word.length / 3)));
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - word.length) > limit) continue;
    const edits = distance(typed, candidate.toLowerCase());
    if (edits <= limit && edits < Math.min(word.length, candidate.length)) [best, limit] = [candidate, edits - 1];
  }
  return best;
}
