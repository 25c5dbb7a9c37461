// The characters that a stretch of Markdown shows, each with the place where it was written.
import { decodeString } from 'micromark-util-decode-string';
import { textAt, type Span } from '../span';

/** Text that is shown: what was written at the span, or the character that an entity there stands for. */
export interface Run extends Span {
  type: 'text';
  text: string;
}

export const runAt = (source: string, { start, end }: Span): Run => ({
  type: 'text',
  start,
  end,
  text: source.slice(start, end),
});

/** The lines of `span`, without the indentation and the `>` of each block quote that the later ones begin with. */
export function linesWithin(source: string, span: Span, quoteDepth: number): Span[] {
  const lineStart = new RegExp(String.raw`(\r\n?|\n)(?:[ \t]*>){0,${quoteDepth}}[ \t]*`, 'g');
  const lines: Span[] = [];
  let start = span.start;
  for (const { 0: skipped, 1: lineBreak, index } of textAt(source, span).matchAll(lineStart)) {
    lines.push({ start, end: span.start + index + lineBreak!.length });
    start = span.start + index + skipped.length;
  }
  return [...lines, { start, end: span.end }];
}

/** The lines of a code block, which begin at `span.start`. Each ends with one line of the parser's `value`. */
export function codeLines(source: string, span: Span, value: string): Span[] {
  const written = textAt(source, span).matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g);
  const values = value.split(/\r\n?|\n/);
  return [...written].slice(0, values.length).map(({ 0: whole, 1: line, index }, at) => {
    const start = span.start + index;
    const indentation = Math.max(0, line!.length - values[at]!.length);
    const isLast = at === values.length - 1;
    return { start: start + indentation, end: start + (isLast ? line!.length : whole.length) };
  });
}

const ESCAPE_OR_ENTITY = /\\[!-/:-@[-`{-~]|&#?\w{1,31};/g;
/** An entity for one of these stays as it was written: the character would pass for a mark, or not be seen. */
const UNSAFE_CHARACTER = /[*_~`[\]\\#|\p{Cc}\ufffd]/u;

/** Prose, with its escapes and entities resolved. `escapes` is the source `withEscapesOnly`. */
export function proseRuns(source: string, span: Span, escapes: string): Run[] {
  const runs: Run[] = [];
  let copiedTo = span.start;
  for (const { 0: written, index } of textAt(escapes, span).matchAll(ESCAPE_OR_ENTITY)) {
    const start = span.start + index;
    const isEscape = written.startsWith('\\');
    const text = isEscape ? source[start + 1]! : decodeString(written);
    if (!isEscape && UNSAFE_CHARACTER.test(text)) continue;
    runs.push(runAt(source, { start: copiedTo, end: start }));
    copiedTo = start + written.length;
    runs.push({ type: 'text', start: isEscape ? start + 1 : start, end: copiedTo, text });
  }
  return [...runs, runAt(source, { start: copiedTo, end: span.end })];
}
