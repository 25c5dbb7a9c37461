// Reads a source's numerals generously, with the number reader's own functions. A source can hold a million of
// them, so this looks around one only where that can change its size.
import { CURRENCY_CODE, MONTH } from '../../text/labels';
import { exponentAt, scaleAfter, type Magnitude } from '../../text/magnitude';
import { isCommaList, NUMERAL, plainDigits } from '../../text/numeral';
import { matchAt } from '../../text/span';
import { POINT_GROUPED, sharedScale, usesDecimalComma } from './conventions';
import type { Numeral } from './figure';
import { numberWordsIn } from './number-words';

type Visit = (numeral: Numeral) => void;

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
  /** Whether the text has decimal commas. It is worked out when first needed. */
  european?: boolean;
  /** A numeral before this offset belongs to the number before it, as an exponent does. */
  readTo: number;
}

/** Plain digits, with the exponent or the scale that follows them. */
function visitDigits(scan: Scan, digits: string, start: number, end: number): void {
  const { text, visit } = scan;
  const numeral: Numeral = { digits, form: 'plain', start, end };
  if (!matchAt(MAY_GO_ON, text, end)) return visit(numeral);
  const exponent = exponentAt(text, end);
  if (exponent) {
    scan.readTo = exponent.end;
    return visit({ ...numeral, digits: `${digits}e${exponent.power}`, end: exponent.end });
  }

  const scale = scaleAfter(text, start, end);
  if (!scale || scale.doubtful) {
    const possiblePower = scale?.power ?? sharedScale(text, Number(digits), end);
    return visit(possiblePower ? { ...numeral, possiblePower } : numeral);
  }
  const rest = restAfter(text, scale);
  if (!rest) return visit({ ...numeral, power: scale.power, end: scale.end });
  scan.readTo = rest.end;
  visit({ ...numeral, digits: String(Number(`${digits}e${scale.power}`) + rest.value), power: 0, end: rest.end });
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
  else if (/^0\d+$/.test(written)) scan.visit({ digits: written, form: 'fragment', start, end });

  const pieces = piecesOf(scan.text, written, start, digits);
  if (!pieces) return;
  for (const { 0: piece, index } of written.matchAll(pieces)) {
    const value = plainDigits(piece.replace(/^0(?=\d)/, ''));
    if (value === null) continue;
    const at = start + index;
    if (DOTTED_DATE.test(written)) scan.visit({ digits: value, form: 'fragment', start: at, end: at + piece.length });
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

    const visitValue = (value: number, form: Numeral['form']) =>
      visit({ digits: String(value), form, start: match.index, end: match.index + written.length });
    const whole = beforeDigits ?? beforeGlyph;
    visitValue(numerator / denominator, 'plain');
    if (whole) visitValue(Number(whole) + numerator / denominator, 'plain');
    if (glyph) {
      visitValue(numerator, 'fragment');
      visitValue(denominator, 'fragment');
    }
  }
}

/** The text's digits must be ASCII. */
export function visitNumerals(text: string, visit: Visit): void {
  const scan: Scan = { text, visit, readTo: 0 };

  for (const { 0: written, index: start } of text.matchAll(NUMERAL)) {
    if (start < scan.readTo) continue;
    if (SIMPLE.test(written)) visitSimpleNumeral(scan, written, start);
    else visitGroupedNumeral(scan, written, start);
  }
  visitFractions(scan);
  for (const { 0: written, 1: year, index } of text.matchAll(/\bFY ?(\d\d)\b/g)) {
    visit({ digits: `20${year}`, form: 'fragment', start: index, end: index + written.length });
  }
  for (const { value, ...word } of numberWordsIn(text)) visit({ digits: String(value), ...word });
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
export function formInPlace(text: string, { start, form }: Numeral): Numeral['form'] | null {
  // The line break of a JSON string is no letter.
  if (/\\[nrt]/.test(text.slice(Math.max(0, start - 2), start))) return form;
  if (matchAt(IN_NAME, text, start)) return form === 'plain' && matchAt(YEAR, text, start) ? 'fragment' : null;
  return form === 'plain' && matchAt(IN_DATE, text, start) ? 'fragment' : form;
}
