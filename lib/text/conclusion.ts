import type { Numbers, NumberToken } from './numbers';
import { lineAround, matchAt, type Span } from './span';

export interface Conclusion {
  /** Whether the answer marks a conclusion, rather than just ending on a number. */
  marked: boolean;
  /** The concluding quantity, or null when there is none. */
  span: Span | null;
  /** Null also when the quantity is a fraction or a power. */
  token: NumberToken | null;
}

const MARKER =
  /\\boxed\s{0,3}\{|^[ \t>#*_+-]{0,12}(?:(?:[Ff]inal [Aa]nswer|FINAL ANSWER|[Aa]nswer|ANSWER|A)[*_ ]{0,4}[:：])|^ {0,3}####(?=[ \t*$]{0,4}[-−]?\p{Sc}?\d[\d.,]{0,60}[%* \t]{0,4}\r?$)/gmu;
/** Nothing but markup, or a lead-in that ends with a colon: the conclusion is on a later line. */
const ANNOUNCES = /^[\s*_$`\\[(]*$|:[\s*_]{0,8}$/;
const OPERATOR_AFTER = /\)? ?(?:[-−+*×/÷^]|x |\\times|\\div|\\cdot)/y;

function boxContent(text: string, start: number): Span {
  let depth = 1;
  let end = start;
  for (; end < text.length; end++) {
    if (text[end] === '{') depth++;
    if (text[end] === '}' && --depth === 0) break;
  }
  return { start, end };
}

function markedLine(text: string, start: number): Span {
  let line = { start, end: lineAround(text, start).end };
  while (line.end < text.length && !/\d/.test(text.slice(line.start, line.end))) {
    if (!ANNOUNCES.test(text.slice(line.start, line.end))) break;
    line = lineAround(text, line.end + 1);
  }
  return line;
}

/** The offset after the last `sign` outside brackets. LaTeX's `\(` and `\[` open mathematics, not an aside. */
function afterLast(sign: RegExp, text: string, { start, end }: Span): number | null {
  let depth = 0;
  let found: number | null = null;
  const marks = new RegExp(String.raw`\\[()[\]]|[<>!]=|[()[\]]|${sign.source}`, 'g');
  for (const { 0: mark, index } of text.slice(start, end).matchAll(marks)) {
    if (mark === '(' || mark === '[') depth++;
    else if (mark === ')' || mark === ']') depth = Math.max(0, depth - 1);
    else if (depth === 0 && !/^\\\W|^.=/.test(mark)) found = start + index + mark.length;
  }
  return found;
}

/** The number that an answer ends on: the one at its last marker, else its last. */
export function findConclusion(text: string, { tokens, compounds }: Numbers): Conclusion {
  const quantities = [
    ...tokens.map((token) => ({ span: token, token })),
    ...compounds.map((span) => ({ span, token: null })),
  ].sort((a, b) => a.span.start - b.span.start);
  const none = { span: null, token: null };

  const marker = [...text.matchAll(MARKER)].at(-1);
  if (!marker) return { marked: false, ...(quantities.at(-1) ?? none) };

  const from = marker.index + marker[0].length;
  const region = marker[0].endsWith('{') ? boxContent(text, from) : markedLine(text, from);
  const firstFrom = (start: number) => quantities.find(({ span }) => span.start >= start && span.start < region.end);

  const start = afterLast(/=/, text, region) ?? region.start;
  const first = firstFrom(start);
  // "100/3 ≈ 33.3" concludes after its ≈; "45 miles ≈ 72 km" before it.
  const isCalculation = first && (!first.token || matchAt(OPERATOR_AFTER, text, first.span.end));
  const approximated = isCalculation ? afterLast(/≈|\\approx/, text, { start, end: region.end }) : null;
  return { marked: true, ...((approximated === null ? first : firstFrom(approximated)) ?? none) };
}
