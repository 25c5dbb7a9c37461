// Reads a source's numbers generously, with the number reader's parts. A source can hold a million of
// them, so this makes no object for one, and looks around a numeral only where that can matter.
import type { DocumentFormat } from '../../contract/documents';
import { asciiDigits } from '../../text/digits';
import { CURRENCY_CODE, MONTH } from '../../text/labels';
import { exponentAt, scaleAfter, type Magnitude } from '../../text/magnitude';
import { isCommaList, NUMERAL, plainDigits } from '../../text/numeral';
import { matchAt } from '../../text/span';
import { declaredScales, isPercentAt, POINT_GROUPED, sharedScale, usesDecimalComma } from './conventions';
import { numberWordsIn } from './number-words';

/** As in a `Reading`. The 4.2 of "4.2 million" is its `digits`, and the 31 of "31 March" a `fragment`. "Third" is a `rank`. */
export type Form = 'plain' | 'percent' | 'ratio' | 'digits' | 'fragment' | 'rank';

/** `power` is that of the scale which the value leaves out. */
export type Visit = (value: string, form: Form, start: number, end: number, power?: number) => void;

const SIMPLE = /^(?:0|[1-9]\d*)(?:\.\d+)?$/;
const MAY_GO_ON = /[^\t\n\r,;|")]|\r?\n[a-zA-Z]/y;
const DOTTED_DATE = /^(?:\d\d?\.\d\d?\.(?:\d\d){1,2}|\d{4}\.\d\d?\.\d\d?)$/;
const IN_A_ROW = /(?<=[\p{L}"],)/uy;
const FRACTION = /(?<![\d/.,])(?:(\d{1,3}) )?(\d{1,3})[/⁄]([1-9]\d{0,2})(?![\d/])|(?:(\d{1,3}) ?)?([¼-¾⅐-⅞])/g;

/** The numbers that a numeral may also be, taken apart: `120 340` can be two columns. */
function piecesOf(text: string, numeral: string, start: number, isOneNumber: boolean): RegExp | null {
  if (DOTTED_DATE.test(numeral)) return /\d+/g;
  if (/^\d+(?: [1-9][\d.,]*)+$/.test(numeral)) return /[^ ]+/g;
  const isRow = isOneNumber
    ? /^\d{4,},\d{3}/.test(numeral)
    : isCommaList(numeral) || /\d{4}|\.\d+,\d+[.,]/.test(numeral);
  return numeral.includes(',') && (isRow || matchAt(IN_A_ROW, text, start)) ? /[^,]+/g : null;
}

const SMALLER_PART =
  /(?<=[百千万萬亿億])(\d{1,3},\d{3}|\d{1,8})|(?<=illion|lakh|crore) (\d{1,3})(?= (?:thousand|million|lakh))/y;

/** The smaller parts that `3万5000` or `2 million 500 thousand` goes on with. */
function restAfter(text: string, { power, end }: Magnitude): { value: number; end: number } | null {
  const match = matchAt(SMALLER_PART, text, end);
  if (!match) return null;
  const scale = scaleAfter(text, end, end + match[0].length);
  const value = Number(`${(match[1] ?? match[2]!).replace(',', '')}e${scale?.power ?? 0}`);
  if (!value || value >= 10 ** power) return null;
  const rest = scale && restAfter(text, scale);
  return { value: value + (rest?.value ?? 0), end: rest?.end ?? scale?.end ?? end + match[0].length };
}

export function visitNumbers(source: string, format: DocumentFormat | undefined, visit: Visit): void {
  const text = asciiDigits(source);
  const scalesAt = declaredScales(text, format === 'csv');
  let european: boolean | undefined;
  let readTo = 0;

  function amount(value: string, start: number, end: number, mayBePercent = true) {
    if (mayBePercent && isPercentAt(text, end)) {
      const [digits, exponent = 0] = value.split('e');
      visit(value, 'percent', start, end);
      return visit(`${digits}e${Number(exponent) - 2}`, 'ratio', start, end);
    }
    const powers = value.includes('e') ? [] : scalesAt(start);
    visit(value, 'plain', start, end, powers[0]);
    for (const power of powers) visit(`${value}e${power}`, 'plain', start, end);
  }

  function numeral(digits: string, start: number, numeralEnd: number) {
    if (!matchAt(MAY_GO_ON, text, numeralEnd)) return amount(digits, start, numeralEnd, false);
    const exponent = exponentAt(text, numeralEnd);
    if (exponent) return amount(`${digits}e${exponent.power}`, start, (readTo = exponent.end));
    const scale = scaleAfter(text, start, numeralEnd);
    const power = scale?.power ?? sharedScale(text, Number(digits), numeralEnd);
    const rest = scale && !scale.doubtful && restAfter(text, scale);
    if (rest) return visit(String(Number(`${digits}e${power}`) + rest.value), 'plain', start, (readTo = rest.end));
    if (power) visit(`${digits}e${power}`, 'plain', start, scale?.end ?? numeralEnd);
    if (scale && !scale.doubtful) visit(digits, 'digits', start, scale.end, power);
    else if (power) visit(digits, 'plain', start, numeralEnd, power);
    else amount(digits, start, numeralEnd);
  }

  const numerals = new RegExp(NUMERAL);
  for (let match; (match = numerals.exec(text));) {
    const [written, start, end] = [match[0], match.index, numerals.lastIndex];
    if (start < readTo) continue;
    if (SIMPLE.test(written)) {
      numeral(written, start, end);
      if (written.at(-4) === '.' && POINT_GROUPED.test(written) && (european ??= usesDecimalComma(text))) {
        numeral(written.replace('.', ''), start, end);
      }
      continue;
    }
    const digits = plainDigits(written);
    if (digits !== null) numeral(digits, start, end);
    else if (/^0\d+$/.test(written)) visit(written, 'fragment', start, end);
    const pieces = piecesOf(text, written, start, digits !== null);
    for (const { 0: piece, index } of pieces ? written.matchAll(pieces) : []) {
      const [value, at] = [plainDigits(piece.replace(/^0(?=\d)/, '')), start + index];
      if (value !== null && DOTTED_DATE.test(written)) visit(value, 'fragment', at, at + piece.length);
      else if (value !== null) numeral(value, at, at + piece.length);
    }
  }

  for (const { 0: written, 1: whole, 2: above, 3: below, 4: before, 5: glyph, index } of /[/⁄¼-¾⅐-⅞]/.test(text)
    ? text.matchAll(FRACTION)
    : []) {
    const [top, bottom] = (glyph?.normalize('NFKC').split('⁄') ?? [above, below]).map(Number) as [number, number];
    if (top >= bottom) continue;
    const end = index + written.length;
    visit(String(top / bottom), 'plain', index, end);
    if (whole ?? before) visit(String(Number(whole ?? before) + top / bottom), 'plain', index, end);
    if (glyph) for (const part of [top, bottom]) visit(String(part), 'fragment', index, end);
  }
  for (const { 1: year, index } of text.matchAll(/\bFY ?(\d\d)\b/g)) visit(`20${year}`, 'fragment', index, index + 4);
  for (const { value, form, start, end } of numberWordsIn(text)) {
    if (form === 'plain') amount(String(value), start, end);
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
