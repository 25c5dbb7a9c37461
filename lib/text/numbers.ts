import Decimal from 'decimal.js';
import { blankLabels } from './labels';
import { exponentAt, scaleAfter } from './magnitude';
import { asciiDigits, isCommaList, NUMERAL, plainDigits } from './numeral';
import { minusSignBefore } from './sign';
import { lastAtOrBefore, matchAt, type Span } from './span';

/** A whole number as a reader takes it, from its sign to its scale. */
export interface NumberToken extends Span {
  value: Decimal;
  /** The 4.2 of "4.2 million". */
  unscaled?: Decimal;
  /** The 4200000 of "4.2m", whose `value` is 4.2. */
  ifScaled?: Decimal;
  /** Decimal places of `value` that were written: 2 for 0.50, -5 for 4.2 million. */
  places: number;
  percent: boolean;
}

export interface Numbers {
  tokens: NumberToken[];
  /** Quantities that are not one plain number: terms of fractions and powers, broken grouping. */
  compounds: Span[];
  labels: Span[];
}

const INVISIBLE = String.raw`(?:[\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f\u3164\ufe00-\ufe0f\ufeff\uffa0]|[\udb40-\udb43][\udc00-\udfff])`;
const SPLIT_BY_MARKUP = String.raw`(?:\*\*|__|\x60|${INVISIBLE}+)`;
const FRACTION_IN_WORDS = String.raw`(?:and (?:a|one)[ -](?:half|third|quarter)|(?:ten|hundred|thousand)ths)\b`;
const COMPOUND_BEFORE = new RegExp(
  String.raw`(?<=\d[/⁄]|(?:\^|[\d)] \^ )[{(]?[-−+]?|<sup>[-−]?|\\[dt]?frac|√\(?|\\sqrt ?|\bsqrt\(|\d[.,]?${SPLIT_BY_MARKUP}[.,]?|\)\*\*)`,
  'y',
);
const COMPOUND_AFTER = new RegExp(
  String.raw`[/⁄]\d|\^(?!\{?\\circ|\{?(?:\\text\{)?(?:st|nd|rd|th))| \^ [-−(\d]|<sup>[-−]?\d|[⁰¹²³⁴-⁹⁻]| ?(?:[√π]|\\(?:sqrt|pi)\b)| ${FRACTION_IN_WORDS}| ?[¼-¾⅐-⅞]| \d\d?[/⁄]\d\d?(?!\d)| ?\\[dt]?frac|\.?\\(?:overline|bar|dot)\b|[.,]?${SPLIT_BY_MARKUP}[.,]?\d`,
  'y',
);

const BRACE = /(\\[dtc]?frac|\\sqrt(?:\[\d{1,3}\])?|\\overline|\^) ?\{|\}( ?\{)?|\{|\\[{}\\]/g;

/** The outermost braces of LaTeX's fractions, roots, exponents and recurring digits, in order. */
function enclosuresIn(text: string): Span[] {
  const found: Span[] = [];
  const open: { start: number; command?: string }[] = [];
  for (const { 0: mark, 1: command, 2: reopens, index } of text.matchAll(BRACE)) {
    if (mark.startsWith('}')) {
      const closed = open.pop();
      if (closed?.command) {
        while (found.length && found.at(-1)!.start > closed.start) found.pop();
        found.push({ start: closed.start, end: index + 1 });
      }
      if (reopens) open.push({ start: index + 1, command: closed?.command?.endsWith('frac') ? 'below' : undefined });
    } else if (command || mark === '{') open.push({ start: index, command });
  }
  return found;
}

const PERCENT = /[*_]{0,3}[ \u00a0\u202f]?(?:\\?%|per ?cent(?!\p{L}))/iuy;

/** `digits` times ten to the `power`, with no rounding. */
const shifted = (digits: string, power: number) => new Decimal(`${digits}e${power}`);

export const timesTenTo = (value: Decimal, power: number): Decimal => {
  const [digits, exponent] = value.toExponential().split('e');
  return shifted(digits!, Number(exponent) + power);
};

/** Rounds halves away from zero. Negative `places` round to tens, hundreds and so on. */
export const roundTo = (value: Decimal, places: number): Decimal =>
  places >= 0
    ? value.toDecimalPlaces(places, Decimal.ROUND_HALF_UP)
    : timesTenTo(roundTo(timesTenTo(value, places), 0), -places);

/** The token of the numeral at `span`, whose plain form is `digits`. */
function tokenAt(text: string, span: Span, digits: string): NumberToken {
  const minus = minusSignBefore(text, span.start);
  const signed = minus === null ? digits : `-${digits}`;
  const exponent = exponentAt(text, span.end);
  const power = exponent?.power ?? 0;
  const end = exponent?.end ?? span.end;
  const places = (digits.split('.')[1]?.length ?? 0) - power;
  const bare = { start: minus ?? span.start, end, value: shifted(signed, power), places, percent: false };

  const scale = scaleAfter(text, span.start, end);
  if (!scale) return { ...bare, percent: matchAt(PERCENT, text, end) !== null };
  const scaled = shifted(signed, power + scale.power);
  if (scale.doubtful) return { ...bare, ifScaled: scaled };
  return { ...bare, end: scale.end, value: scaled, unscaled: bare.value, places: places - scale.power };
}

function* numeralsIn(text: string): Generator<Span & { digits: string | null }> {
  for (const { 0: numeral, index } of text.matchAll(NUMERAL)) {
    const digits = plainDigits(numeral);
    if (digits !== null || !isCommaList(numeral)) {
      yield { start: index, end: index + numeral.length, digits };
      continue;
    }
    for (const { 0: item, index: at } of numeral.matchAll(/[^,]+/g)) {
      yield { start: index + at, end: index + at + item.length, digits: plainDigits(item) };
    }
  }
}

const AFTER_SCALE_CHARACTER = /(?<=[百千万萬亿億])/y;
const AFTER_SCALE_WORD = /(?<=(?:illion|lakh|crore)s? )/iy;
const Wide = Decimal.clone({ precision: 100 });

/** `3万5000` and `2 million 500 thousand` are one number each. Null when `next` is a number of its own. */
function joined(text: string, first: NumberToken | undefined, next: NumberToken): NumberToken | null {
  if (!first || next.start - first.end > 1) return null;
  const goesOn =
    matchAt(AFTER_SCALE_CHARACTER, text, next.start) ?? (next.unscaled && matchAt(AFTER_SCALE_WORD, text, next.start));
  if (!goesOn || next.value.isNegative() || next.value.e >= -first.places) return null;
  const value = new Decimal(Wide.add(first.value, first.value.isNegative() ? next.value.neg() : next.value));
  return { start: first.start, end: next.end, value, places: next.places, percent: false };
}

/** Finds the numbers that a text states, in time linear in its length. */
export function readNumbers(source: string): Numbers {
  const { text, labels } = blankLabels(asciiDigits(source));
  const numbers: Numbers = { tokens: [], compounds: [], labels };
  const enclosures = enclosuresIn(text);
  const starts = enclosures.map(({ start }) => start);
  const isCompound = ({ start, end }: Span) =>
    start < (enclosures[lastAtOrBefore(starts, start)]?.end ?? 0) ||
    matchAt(COMPOUND_BEFORE, text, start) ||
    matchAt(COMPOUND_AFTER, text, end);

  let readTo = 0;
  for (const { digits, ...span } of numeralsIn(text)) {
    if (span.start < readTo) continue; // the exponent of the token before
    if (digits === null) {
      const isVersionOrCode = /^[\d.]+$/.test(text.slice(span.start, span.end));
      if (isVersionOrCode) labels.push(span);
      else numbers.compounds.push(span);
    } else if (isCompound(span)) {
      numbers.compounds.push(span);
    } else {
      const token = tokenAt(text, span, digits);
      const whole = joined(text, numbers.tokens.at(-1), token);
      if (whole) numbers.tokens.pop();
      numbers.tokens.push(whole ?? token);
      readTo = token.end;
    }
  }
  return numbers;
}

/** Reads a number as people type it into a field: `1,234.50`, `$18`, `3,5`, `25%`, `12 kg`. */
export function readTypedNumber(typed: string): NumberToken | null {
  const text = typed.trim();
  const [token] = readNumbers(text).tokens;
  if (!token) return null;
  const leadIn = /^\+?(?:[A-Z]{0,2}\p{Sc}|[A-Z]{3}|Rs\.?|kr\.?)? ?$/u.test(text.slice(0, token.start));
  const unit = /^\s?(?:[%％]|\p{Sc}|°?\p{L}{0,12}[²³]?(?:\/\p{L}{1,8})?)$/u.test(text.slice(token.end));
  return leadIn && unit ? token : null;
}
