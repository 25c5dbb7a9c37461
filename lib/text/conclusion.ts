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

/** What may stand before the first word of a line: Markdown, a bullet, an emoji, a list number, a tag. */
const DECORATION = String.raw`(?:[ \t>#*_+\x60•\u00a0\ufe0f-]|\p{Extended_Pictographic}|\d\d?[.)] |<[a-z]{1,6}>|\$|\\\[|\\text(?:bf)?\{){0,12}`;
const COLON = String.raw`(?:[*_ \u00a0}]|</[a-z]{1,6}>){0,4}[:：]`;
const MARKER = new RegExp(
  String.raw`\\boxed\s{0,3}\{|^${DECORATION}(?:(?:[Ff]inal |FINAL )?(?:[Aa]nswer|ANSWER))${COLON}`,
  'gmu',
);
/** These also begin a reply in a list of questions, or a heading. So they count only where there is no other marker. */
const WEAK_MARKER = new RegExp(
  String.raw`^${DECORATION}(?<letter>A)${COLON}|^ {0,3}####(?=[ \t*$]{0,4}[-−]?\p{Sc}?\d[\d.,]{0,60}[%* \t]{0,4}\r?$)`,
  'gmu',
);
const ITEM_B = new RegExp(String.raw`^${DECORATION}B[*_ ]{0,4}[:：]`, 'gmu');
/** Nothing but markup, or a lead-in that breaks off: the conclusion is on a later line. */
const ANNOUNCES = /^[\s*_$`\\[(]*$|^ {0,3}```[a-z]{1,12}\s?$|(?:[:：=]|\b(?:is|are|equals))[\s*_]{0,8}$/;
const SLASH_AFTER = / ?\/ ?\d/y;
const SLASH_BEFORE = /(?<=\d ?\/ ?)/y;
const OPERATOR_AFTER = /\)? ?(?:[-−+*×/÷^]|x |\\times|\\div|\\cdot)/y;

function lastMarker(text: string): RegExpExecArray | undefined {
  const marker = [...text.matchAll(MARKER)].at(-1);
  if (marker) return marker;
  // An `A:` with a `B:` further down is the first item of a list.
  const lastB = [...text.matchAll(ITEM_B)].at(-1)?.index ?? -1;
  return [...text.matchAll(WEAK_MARKER)].findLast(({ groups, index }) => !groups?.letter || index > lastB);
}

function boxContent(text: string, start: number): Span {
  let depth = 1;
  let end = start;
  for (; end < text.length; end++) {
    if (text[end] === '{') depth++;
    if (text[end] === '}') depth--;
    if (depth === 0) break;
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

const SAID = /\banswer[*_]{0,3}(?: is|:|\r?\n)[\s*_:\\(\p{Sc}]{0,12}/giu;

/** The last number that prose calls the answer, as in "Wait, the answer is 90". That is no marker. */
export function lastCalledTheAnswer(text: string, tokens: NumberToken[]): NumberToken | undefined {
  const starts = new Set([...text.matchAll(SAID)].map(({ 0: words, index }) => index + words.length));
  return tokens.findLast(({ start, end }) => starts.has(start) && !matchAt(OPERATOR_AFTER, text, end));
}

/** The number that an answer ends on: the one at its last marker, else its last. */
export function findConclusion(text: string, { tokens, compounds }: Numbers): Conclusion {
  const quantities = [
    ...tokens.map((token) => ({ span: token, token })),
    ...compounds.map((span) => ({ span, token: null })),
  ].sort((a, b) => a.span.start - b.span.start);
  type Quantity = (typeof quantities)[number];

  // In the working, "90 / 2" divides two numbers. Left standing at the end, it is a fraction.
  const isFraction = ({ start, end }: Span) => matchAt(SLASH_BEFORE, text, start) ?? matchAt(SLASH_AFTER, text, end);
  const concluding = (quantity?: Quantity) => ({
    span: quantity?.span ?? null,
    token: quantity && !isFraction(quantity.span) ? quantity.token : null,
  });

  const marker = lastMarker(text);
  if (!marker) return { marked: false, ...concluding(quantities.at(-1)) };

  const from = marker.index + marker[0].length;
  const region = marker[0].endsWith('{') ? boxContent(text, from) : markedLine(text, from);
  const inRegion = quantities.filter(({ span }) => span.start >= region.start && span.start < region.end);
  const firstFrom = (start: number) => inRegion.find(({ span }) => span.start >= start);
  const isCalculation = (quantity?: Quantity) =>
    quantity && (!quantity.token || matchAt(OPERATOR_AFTER, text, quantity.span.end));

  // An = with no number after it ("45 = the distance") takes nothing from a number that stands alone before it.
  const standsAlone = inRegion.length === 1 && !isCalculation(inRegion[0]);
  const start = (standsAlone ? null : afterLast(/=/, text, region)) ?? region.start;
  const first = firstFrom(start);
  // "100/3 ≈ 33.3" concludes after its ≈; "45 miles ≈ 72 km" before it.
  const approximated = isCalculation(first) ? afterLast(/≈|\\approx/, text, { start, end: region.end }) : null;
  return { marked: true, ...concluding(approximated === null ? first : firstFrom(approximated)) };
}
