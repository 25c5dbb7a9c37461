// The figures that an answer or a document states.
import { readNumbers, readTypedNumber, type NumberToken } from '../../text/numbers';
import { matchAt, spanOf, textAt, type Span } from '../../text/span';
import type { Writing } from '../tracing/report';
import { cellsApart } from './cells';
import { sentenceAround } from './clauses';
import type { Stated } from './compare';
import { POINT_GROUPED, sharedScale, usesDecimalComma } from './conventions';
import type { Figure } from './figure';
import { distinct, FigureText } from './figure-text';
import { outlineOf } from './outline';
import { subjectInProse, subjectInTable, type Subject } from './subject';
import { isMoney } from './units';

export interface Claim extends Figure, Stated {
  text: string;
  /** With its sign, which `start` leaves out. */
  span: Span;
  document: string | null;
  /** It stands in a fraction or a power. It is no token, so it needs no trace. */
  inFormula: boolean;
  /** It says nothing about the sources: the 5 of "out of 5", or the answer's own length. */
  isAside: boolean;
  subject(): Subject;
}

const ORDINAL_ENDING = /(?:st|nd|rd|th)\b/iy;
const PERCENT_SIGN = /\\?[%％]/y;
const DECADE_ENDING = /(?<=\d0)['’]?s\b/y;
const HEDGES: [Stated['hedge'], string][] = [
  ['about', 'about|around|nearly|almost|roughly|approximately|approx\\.|some|circa|close to|estimated|~|≈'],
  ['over', 'over|more than|above|at least|exceed(?:s|ed|ing)?|upwards of|topp(?:ed|ing)|>'],
  ['under', 'under|less than|fewer than|below|<'],
];
const HEDGES_BEFORE = HEDGES.map(([hedge, words]) => ({
  hedge,
  pattern: new RegExp(String.raw`(?<=(?<!\p{L})(?:${words}) ?[*_]{0,3}(?:[A-Z]{0,3}\\?\p{Sc}|[A-Z]{3} )?)`, 'iuy'),
}));

function hedgeOf(text: string, { start, end }: Span): Stated['hedge'] {
  if (matchAt(DECADE_ENDING, text, end)) return 'decade';
  if (text[end] === '+') return 'over';
  return HEDGES_BEFORE.find(({ pattern }) => matchAt(pattern, text, start))?.hedge ?? null;
}

const TOP_OF_SCALE = /(?<=\bout of (?:a possible )?|\bscale of (?:1 ?(?:to|-) ?)?|\bon an? )(?:5|10|100)(?:\.0)?\b/iy;
const FOOT_OF_SCALE = /(?<=\bscale (?:of|from) )1 ?(?:to|-) ?(?:5|10)\b/iy;
const RATING = /\b(?:stars?|rat(?:ing|ings|ed)|scor(?:e|es|ed)|scale)\b/i;
const LENGTH =
  /[ -](?:words?|sentences?|characters|bullet points?|paragraphs?|(?:key |main )?(?:takeaways|highlights)|(?:key|main) points)\b|(?<=word count\W{1,5}\d+)/iy;
const OF_THE_ANSWER = /(?<!\bin )\b(?:summar|overview|answer|response|word count|here)|^\W*\d+ words\W*$/i;

function isAside(text: string, span: Span): boolean {
  const isScale = matchAt(TOP_OF_SCALE, text, span.start) ?? matchAt(FOOT_OF_SCALE, text, span.start);
  const isLength = matchAt(LENGTH, text, span.end);
  if (!isScale && !isLength) return false;
  const sentence = textAt(text, sentenceAround(text, span, /\n/).sentence);
  return isScale ? RATING.test(sentence) || /out of 5\b/.test(sentence) : OF_THE_ANSWER.test(sentence);
}

export function claimsIn({ document, format, content }: Writing): Claim[] {
  const apart = cellsApart(content, format);
  const page = new FigureText(content, format);
  const { text } = page;
  const european = usesDecimalComma(text);
  const linesOver = outlineOf(text);
  const declared = distinct(page.declarations.map(({ power }) => power));

  function figureOf(token: NumberToken, span: Span): Figure & Pick<Stated, 'places'> {
    const digits = (token.unscaled ?? token.value).abs();
    const power = token.unscaled && token.value.e - token.unscaled.e;
    const shared = sharedScale(text, digits.toNumber(), span.end) || undefined;
    const figure = page.figureOf({
      start: span.start + Math.max(0, textAt(text, span).search(/\.?\d/)),
      end: span.end,
      digits: digits.toString(),
      form: matchAt(ORDINAL_ENDING, text, span.end) ? 'rank' : 'plain',
      power,
      possiblePower: token.ifScaled ? token.ifScaled.e - token.value.e : shared,
    });
    return { ...figure, places: token.places + (power ?? 0) };
  }

  /** An answer's headings are read more kindly than a source's, since a wrong reading would fail honest work. */
  function powersOf(token: NumberToken, { powers, hasUnit, units, start, end }: Figure): number[] {
    const isGrouped = european && POINT_GROUPED.test(text.slice(start, end).split(/\s/)[0]!);
    const isOpen = !token.unscaled && !powers.includes(-2);
    const needsScale = isOpen && hasUnit && units.some(isMoney) && !powers.some(Boolean);
    const all = [...powers, ...(isOpen ? [0] : []), ...(needsScale ? declared : [])];
    return distinct(isGrouped ? [...all, ...all.map((power) => power + 3)] : all);
  }

  function claimOf(token: NumberToken, { inFormula }: Pick<Claim, 'inFormula'>): Claim {
    const number = spanOf(apart.toSource(token));
    const span = { ...number, end: number.end + (matchAt(PERCENT_SIGN, text, number.end)?.[0].length ?? 0) };
    const figure = figureOf(token, number);
    let subject: Subject | undefined;
    return {
      ...figure,
      powers: powersOf(token, figure),
      isBare: !figure.powers.some(Boolean) && !(figure.hasUnit && figure.units.some(isMoney)),
      hedge: hedgeOf(text, number),
      text: textAt(content, span),
      span,
      document,
      inFormula,
      isAside: isAside(text, number),
      subject() {
        subject ??= figure.cell
          ? subjectInTable(figure.cell, linesOver(span.start))
          : subjectInProse(text, span, linesOver(span.start), /\n/);
        return subject;
      },
    };
  }

  const { tokens, compounds } = readNumbers(apart.text);
  const inFormulas = compounds.flatMap((span) => {
    const token = readTypedNumber(textAt(apart.text, span));
    return token ? claimOf({ ...token, ...span }, { inFormula: true }) : [];
  });
  return [...tokens.map((token) => claimOf(token, { inFormula: false })), ...inFormulas];
}
