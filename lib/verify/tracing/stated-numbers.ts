// Reads a source's numbers generously, with the number reader's own functions. A source can hold a million of
// them, so this makes no object for one, and looks around a numeral only where that can matter.
import type { DocumentFormat } from '../../contract/documents';
import { CURRENCY_CODE, MONTH } from '../../text/labels';
import { exponentAt, scaleAfter, type Magnitude } from '../../text/magnitude';
import { asciiDigits, isCommaList, NUMERAL, plainDigits } from '../../text/numeral';
import { matchAt } from '../../text/span';
import { declaredScales, isPercentAt, POINT_GROUPED, sharedScale, usesDecimalComma } from './conventions';
import { numberWordsIn } from './number-words';

/** As in a `PossibleValue`. The 4.2 of "4.2 million" is its `digits`, and the 31 of "31 March" a `fragment`. "Third" is a `rank`. */
export type Form = 'plain' | 'percent' | 'ratio' | 'digits' | 'fragment' | 'rank';

/** `power` is that of the scale which the value leaves out. */
export type Visit = (value: string, form: Form, start: number, end: number, power?: number) => void;

const SIMPLE = /^(?:0|[1-9]\d*)(?:\.\d+)?$/;
const MAY_GO_ON = /[^\t\n\r,;|")]|\r?\n[a-zA-Z]/y;
const DOTTED_DATE = /^(?:\d\d?\.\d\d?\.(?:\d\d){1,2}|\d{4}\.\d\d?\.\d\d?)$/;
const IN_A_ROW = /(?<=[\p{L}"],)/uy;
const FRACTION = /(?<![\d/.,])(?:(\d{1,3}) )?(\d{1,3})[/⁄]([1-9]\d{0,2})(?![\d/])|(?:(\d{1,3}) ?)?([¼-¾⅐-⅞])/g;

/** The numbers that a numeral may also be, taken apart: `120 340` can be two columns. */
function piecesOf(text: string, numeral: string, start: number, digits: string | null): RegExp | null {
  if (DOTTED_DATE.test(numeral)) return /\d+/g;
  if (/^\d+(?: [1-9][\d.,]*)+$/.test(numeral)) return /[^ ]+/g;
  const isOneNumber = digits !== null;
  const isRow = isOneNumber
    ? /^\d{4,},\d{3}/.test(numeral)
    : isCommaList(numeral) || /\d{4}|\.\d+,\d+[.,]/.test(numeral);
  return numeral.includes(',') && (isRow || matchAt(IN_A_ROW, text, start)) ? /[^,]+/g : null;
}

const SMALLER_TERM =
  /(?<=[百千万萬亿億])(\d{1,3},\d{3}|\d{1,8})|(?<=illion|lakh|crore) (\d{1,3})(?= (?:thousand|million|lakh))/y;

/** The smaller terms that `3万5000` or `2 million 500 thousand` goes on with. */
function restAfter(text: string, { power, end }: Magnitude): { value: number; end: number } | null {
  const match = matchAt(SMALLER_TERM, text, end);
  if (!match) return null;
  const scale = scaleAfter(text, end, end + match[0].length);
  const value = Number(`${(match[1] ?? match[2]!).replace(',', '')}e${scale?.power ?? 0}`);
  if (!value || value >= 10 ** power) return null;
  const rest = scale && restAfter(text, scale);
  return { value: value + (rest?.value ?? 0), end: rest?.end ?? scale?.end ?? end + match[0].length };
}

/** One pass over one text. */
interface Scan {
  text: string;
  visit: Visit;
  scalesAt(offset: number): readonly number[];
  /** Whether the text has decimal commas. It is worked out when first needed. */
  european?: boolean;
  /** A numeral before this offset belongs to the number before it, as an exponent does. */
  readTo: number;
}

/** A value as it stands, and in each scale that a heading declares for it. */
function visitPlain({ visit, scalesAt }: Scan, value: string, start: number, end: number): void {
  const powers = value.includes('e') ? [] : scalesAt(start);
  visit(value, 'plain', start, end, powers[0]);
  for (const power of powers) visit(`${value}e${power}`, 'plain', start, end);
}

function visitAmount(scan: Scan, value: string, start: number, end: number): void {
  if (!isPercentAt(scan.text, end)) return visitPlain(scan, value, start, end);
  const [digits, exponent = 0] = value.split('e');
  scan.visit(value, 'percent', start, end);
  scan.visit(`${digits}e${Number(exponent) - 2}`, 'ratio', start, end);
}

/** Plain digits, with the exponent or the scale that follows them. */
function visitDigits(scan: Scan, digits: string, start: number, end: number): void {
  const { text, visit } = scan;
  if (!matchAt(MAY_GO_ON, text, end)) return visitPlain(scan, digits, start, end);
  const exponent = exponentAt(text, end);
  if (exponent) {
    scan.readTo = exponent.end;
    return visitAmount(scan, `${digits}e${exponent.power}`, start, exponent.end);
  }

  const scale = scaleAfter(text, start, end);
  if (scale && !scale.doubtful) {
    const scaled = `${digits}e${scale.power}`;
    const rest = restAfter(text, scale);
    if (rest) {
      scan.readTo = rest.end;
      return visit(String(Number(scaled) + rest.value), 'plain', start, rest.end);
    }
    if (scale.power) visit(scaled, 'plain', start, scale.end);
    return visit(digits, 'digits', start, scale.end, scale.power);
  }

  const power = scale?.power ?? sharedScale(text, Number(digits), end);
  if (!power) return visitAmount(scan, digits, start, end);
  visit(`${digits}e${power}`, 'plain', start, scale?.end ?? end);
  visit(digits, 'plain', start, end, power);
}

function visitSimpleNumeral(scan: Scan, written: string, start: number): void {
  const end = start + written.length;
  visitDigits(scan, written, start, end);
  if (written.at(-4) !== '.' || !POINT_GROUPED.test(written)) return;
  scan.european ??= usesDecimalComma(scan.text);
  if (scan.european) visitDigits(scan, written.replace('.', ''), start, end);
}

/** A numeral with grouping or several separators: as one number, and as the pieces that it may also be. */
function visitGroupedNumeral(scan: Scan, written: string, start: number): void {
  const end = start + written.length;
  const digits = plainDigits(written);
  if (digits !== null) visitDigits(scan, digits, start, end);
  else if (/^0\d+$/.test(written)) scan.visit(written, 'fragment', start, end);

  const pieces = piecesOf(scan.text, written, start, digits);
  if (!pieces) return;
  for (const { 0: piece, index } of written.matchAll(pieces)) {
    const value = plainDigits(piece.replace(/^0(?=\d)/, ''));
    if (value === null) continue;
    const at = start + index;
    if (DOTTED_DATE.test(written)) scan.visit(value, 'fragment', at, at + piece.length);
    else visitDigits(scan, value, at, at + piece.length);
  }
}

function visitFractions({ text, visit }: Scan): void {
  if (!/[/⁄¼-¾⅐-⅞]/.test(text)) return;
  for (const match of text.matchAll(FRACTION)) {
    const [written, beforeDigits, above, below, beforeGlyph, glyph] = match;
    const terms = glyph ? glyph.normalize('NFKC').split('⁄') : [above, below];
    const [numerator, denominator] = terms.map(Number) as [number, number];
    if (numerator >= denominator) continue;

    const visitValue = (value: number, form: Form) =>
      visit(String(value), form, match.index, match.index + written.length);
    const whole = beforeDigits ?? beforeGlyph;
    visitValue(numerator / denominator, 'plain');
    if (whole) visitValue(Number(whole) + numerator / denominator, 'plain');
    if (glyph) {
      visitValue(numerator, 'fragment');
      visitValue(denominator, 'fragment');
    }
  }
}

export function visitNumbers(source: string, format: DocumentFormat | undefined, visit: Visit): void {
  const text = asciiDigits(source);
  const scan: Scan = { text, visit, scalesAt: declaredScales(text, format === 'csv'), readTo: 0 };

  for (const { 0: written, index: start } of text.matchAll(NUMERAL)) {
    if (start < scan.readTo) continue;
    if (SIMPLE.test(written)) visitSimpleNumeral(scan, written, start);
    else visitGroupedNumeral(scan, written, start);
  }
  visitFractions(scan);
  for (const { 1: year, index } of text.matchAll(/\bFY ?(\d\d)\b/g)) visit(`20${year}`, 'fragment', index, index + 4);
  for (const { value, form, start, end } of numberWordsIn(text)) {
    if (form === 'plain') visitAmount(scan, String(value), start, end);
    else visit(String(value), form, start, end);
  }
}

const LATIN = String.raw`\p{Script=Latin}`;
const IN_NAME = new RegExp(
  String.raw`(?<=(?:${LATIN}_?|\p{Lu}[-‑])(?<!\b(?:${CURRENCY_CODE})-?|[\d ]x|\dT)|(?:https?://|www\.)[^\s"]{0,200}|[a-f]\d{1,11}-)\d|\d+(?!x\d|T\d\d:|[eE]\d+\b|[kc]?m[23]\b)[a-zA-Z]{1,8}\d`,
  'uy',
);
const IN_DATE = new RegExp(
  String.raw`(?<=\b\d{4}[-/](?:\d\d?[-/])?|\b\d\d?[-/]\d\d?[-/]|${MONTH}\.? |\d[:T年月])(?:\d\d?|\d{4})(?![\d%]|[.,]\d)|\d{1,4}(?:[-/]\d\d?[-/]\d|:\d\d|[年月]|(?:st|nd|rd|th)? ${MONTH})|(?<=\b\d\d?/)\d\d?/\d|(?<=\b\d\d?-)\d\d?-\d{4}`,
  'y',
);
const YEAR = /(?:19|20)\d\d(?!\d)/y;

/** What a number is, given where it stands. Of an identifier or an address only a year is anything. */
export function formInPlace(text: string, start: number, form: Form): Form | null {
  if (matchAt(IN_NAME, text, start)) return form === 'plain' && matchAt(YEAR, text, start) ? 'fragment' : null;
  return form === 'plain' && matchAt(IN_DATE, text, start) ? 'fragment' : form;
}
