// The clauses around a figure in prose.
import { MONTH } from '../../text/labels';
import { sentencesIn } from '../../text/sentences';
import { textAt, type Span } from '../../text/span';

export interface Clause extends Span {
  text: string;
  hasShare: boolean;
  /** A figure that is no share, year or date. */
  hasAmount: boolean;
  /** It gives what something is measured against: "from $20 million", "a year earlier". */
  isComparison: boolean;
}

const YEAR = String.raw`(?:19|20)\d\d(?![\d%]|,\d{3})`;
const PERIOD = String.raw`(?:the |in |fiscal |its |year |FY ?)*(?:${YEAR}|Q[1-4]|\d\d\b|\w+[ -]quarter|prior|previous|last|same|a year|${MONTH})`;
const FIGURE = String.raw`(?:about |around |nearly |roughly |approximately |just )?[*_]{0,3}[-−+~]?(?:[A-Z]{0,3} ?\\?\p{Sc}|[A-Z]{3} )?\(?\d`;
const LINKS =
  'but|while|whereas|although|though|with|versus|vs|against|compared|including|excluding|despite|because|which|due to|driven by|led by|thanks to|ahead of';
/** A clause begins at each of these. "From" and "to" are in many labels, so they count only before a figure or a time. */
const BOUNDARY = new RegExp(
  [
    String.raw`(?<!${YEAR}|${MONTH} \d\d?),(?= )|(?<=${YEAR}),(?= (?!(?:and )?${YEAR}))|;|\s[—–|]\s(?!${FIGURE})|—|(?<!${YEAR} ?)→`,
    String.raw`\((?=[^()]{0,80}(?:\p{Sc}|%|\d[.,]\d|(?<![\dQH'’Y])\d{1,3}(?!\d)))`,
    String.raw`(?<!${YEAR} )\band\b|\band\b(?! ${PERIOD})`,
    String.raw`\b(?:${LINKS})\b`,
    String.raw`(?<!${YEAR} )\b(?:from|to|than|over|since|on)\b(?= (?:${FIGURE}|${PERIOD}))(?!on ${MONTH})`,
    String.raw`\b(?:from|than|over|beat|exceeded|topped)\b(?= ${PERIOD})|(?<=\b(?:beat|exceeded|topped) ${YEAR} )at\b|\b(?:from|to)\b(?= (?!${YEAR})${FIGURE})|\bon(?=(?: \p{L}+){1,3} of ${FIGURE})`,
  ].join('|'),
  'gu',
);
const NO_FIGURE = new RegExp(
  String.raw`${MONTH}\.? \d\d?\b|\b\d\d? ${MONTH}|(?<![\d,.\p{Sc}])${YEAR}(?:[-–/]\d\d\b)*|\p{L}['’]?\d+|\d+(?:st|nd|rd|th)|^\s*\d+[.)] `,
  'gu',
);
const SHARE = /\d[\d.,]*[*_]{0,3} ?(?:%|per ?cent|basis|bps?\b|pp\b|points)/gi;
const COMPARISON =
  /^\W*(?:from|than|over|since|versus|vs|against|compared|ahead|beat|exceeded|topped)\b|^\(\W{0,4}\d|\b(?:earlier|prior|previous(?:ly)?|ago|before|last year)\b/i;

function clauseAt(text: string, span: Span): Clause {
  const written = textAt(text, span);
  const figures = written.replace(NO_FIGURE, ' ');
  const amounts = figures.replace(SHARE, ' ');
  return {
    ...span,
    text: written,
    hasShare: amounts !== figures,
    hasAmount: /\d/.test(amounts),
    isComparison: COMPARISON.test(written),
  };
}

export function clausesOf(text: string, sentence: Span): Clause[] {
  const written = textAt(text, sentence);
  // Before this word, figures and their labels come as two lists.
  const listsEnd = written.search(/\brespectively\b/i);
  const starts = [0];
  for (const { index } of written.matchAll(BOUNDARY)) {
    // "Compared with" is one link.
    const isEmpty = /^\W*(?:compared|and|but)?\W*$/i.test(written.slice(starts.at(-1), index));
    if (!isEmpty && index > listsEnd) starts.push(index);
  }
  return starts.map((start, index) =>
    clauseAt(text, { start: sentence.start + start, end: sentence.start + (starts[index + 1] ?? written.length) }),
  );
}

const WINDOW = 500;

/** The sentence that holds `span`, and the one before it in its paragraph. `ending` is what ends a paragraph. */
export function sentenceAround(text: string, span: Span, ending: RegExp): { sentence: Span; previous?: Span } {
  const before = text
    .slice(Math.max(0, span.start - WINDOW), span.start)
    .split(ending)
    .at(-1)!;
  const after = text.slice(span.end, span.end + WINDOW).split(ending, 1)[0]!;
  const sentences = sentencesIn(text, { start: span.start - before.length, end: span.end + after.length });
  const index = sentences.findIndex(({ end }) => end > span.start);
  return { sentence: sentences[index]!, previous: sentences[index - 1] };
}
