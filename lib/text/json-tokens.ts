// JSON by its tokens. The text may be a part of a file, so this never asks that it be whole.
import type { Span } from './span';

export interface JsonToken extends Span {
  /** As written, a string with its quotes. */
  text: string;
  /** A string that a colon follows. */
  isKey: boolean;
}

/** Where the string that opens at `start` ends. One that is cut off ends with its line. */
function endOfString(text: string, start: number): { end: number; isClosed: boolean } {
  let at = start + 1;
  while (at < text.length && text[at] !== '"' && text[at] !== '\n') at += text[at] === '\\' ? 2 : 1;
  return { end: at + 1, isClosed: text[at] === '"' };
}

export function* jsonTokens(text: string): Generator<JsonToken> {
  const next = /["[\]{}]|-?\d[\d.eE+-]*|true|false|null/g;
  for (let match = next.exec(text); match; match = next.exec(text)) {
    const start = match.index;
    if (match[0] !== '"') {
      yield { start, end: next.lastIndex, text: match[0], isKey: false };
      continue;
    }
    const { end, isClosed } = endOfString(text, start);
    next.lastIndex = end;
    if (isClosed) yield { start, end, text: text.slice(start, end), isKey: /^\s*:/.test(text.slice(end, end + 20)) };
  }
}
