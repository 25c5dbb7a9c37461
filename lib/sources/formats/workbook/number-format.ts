// What a number format says that a number means: its currency, unit and scale, or that it is a date.
// The format's rounding is left out, so that no stored digit is lost.
import { format, isValidFormat, tokenize, type Token } from 'numfmt';
import { asCell } from '../extracted';
import type { DateFormat } from './dates';

/** A format has sections: for positive numbers, negative ones and zero, or for conditions that it names. */
interface Section {
  condition?: (value: number) => boolean;
  date?: DateFormat;
  write(value: number): string;
}

const DIGITS = new Set(['ZERO', 'HASH', 'QMARK', 'GENERAL']);
const NUMERAL = new Set([...DIGITS, 'POINT', 'GROUP', 'SCALE', 'EXP', 'SLASH', 'DIGIT']);
const UNSEEN = new Set(['CONDITION', 'COLOR', 'MODIFIER', 'DBNUM', 'NATNUM', 'SKIP', 'FILL', 'SCALE', 'TEXT']);
/** Formats have many ways to show a sign, and one is only a colour. A minus stands for them all. */
const SIGN = /^(?:\s*[()+−–]\s*|\s*[.,]?-+\s*)$/;

/** Spreadsheets show 15 digits; beyond them a double holds only noise, as in 0.30000000000000004. */
function plain(value: number): string {
  const text = String(value);
  return text.length <= 15 || Number.isInteger(value) ? text : String(Number(value.toPrecision(15)));
}

function literalOf({ type, value }: Token): string {
  if (UNSEEN.has(type)) return '';
  // As in `[$€-407]`: a currency, then a language.
  return type === 'LOCALE' ? value.replace(/-[^-]*$/, '') : value;
}

const wordsOf = (tokens: Token[]): string =>
  tokens
    .filter(({ type }) => type !== 'POINT')
    .map(literalOf)
    .filter((literal) => !SIGN.test(literal))
    .join('')
    .replace(/\s+/g, ' ');

function conditionOf(tokens: Token[]): Section['condition'] {
  const written = tokens.find(({ type }) => type === 'CONDITION')?.value;
  if (written === undefined) return undefined;
  const bound = Number(written.replace(/[<=>]/g, ''));
  return (value) => {
    if (value === bound) return written.includes('=');
    return written.includes(value < bound ? '<' : '>');
  };
}

function dateFormatOf(tokens: Token[]): DateFormat | undefined {
  const hasMilliseconds = tokens.some(({ type }) => type === 'ZERO');
  if (tokens.some(({ type }) => type === 'DURATION')) return { shows: 'duration', hasMilliseconds };
  const fields = tokens.flatMap(({ type, value }) => (type === 'DATETIME' ? value : [])).join('');
  if (!fields) return undefined;
  return { shows: /^m*[hs][hms]*$/i.test(fields) ? 'time' : 'date', hasMilliseconds };
}

/** Postcodes and telephone numbers are whole numbers, laid out with leading zeros or hyphens. */
function isCode(numeral: Token[]): boolean {
  if (numeral.some(({ type }) => NUMERAL.has(type) && !DIGITS.has(type))) return false;
  return numeral.filter(({ type }) => type === 'ZERO').length > 1 || numeral.some(({ value }) => value === '-');
}

function writerOf(tokens: Token[]): Section['write'] {
  const start = tokens.findIndex(({ type }) => DIGITS.has(type));
  if (start < 0) {
    const words = wordsOf(tokens).trim();
    return /\p{L}/u.test(words) ? () => words : plain;
  }
  const end = tokens.findLastIndex(({ type }) => NUMERAL.has(type)) + 1;
  const numeral = tokens.slice(start, end);
  const before = wordsOf(tokens.slice(0, start)).trimStart();
  const after = wordsOf(tokens.slice(end)).trimEnd();

  // A point or a digit that the format writes itself changes the size of what is shown, as in `0\.0,"万"`.
  const inserted = numeral.filter(({ type }) => !NUMERAL.has(type)).map(literalOf);
  const isPlain = /[^\s,'’]/.test(inserted.join('')) || /\d[.,]?$/.test(before) || /^[., ]?\d/.test(after);

  const percents = tokens.filter(({ type }) => type === 'PERCENT').length;
  const thousands = tokens.flatMap(({ type, raw }) => (type === 'SCALE' ? [...raw] : [])).length;
  const exponent = 2 * percents - 3 * thousands;
  const pattern = tokens.map(({ type, raw }) => (UNSEEN.has(type) ? '' : raw)).join('');
  const writesCodes = !exponent && isCode(numeral) && isValidFormat(pattern);

  return (value) => {
    if (writesCodes && Number.isSafeInteger(value) && value >= 0) return asCell(format(pattern, value));
    if (isPlain) return plain(value);
    const size = plain(Math.abs(value) * 10 ** exponent);
    if (value >= 0) return before + size + after;
    // A minus before a word would be read as a dash.
    return /^\p{Sc}?$/u.test(before) ? `-${before}${size}${after}` : `${before.trimEnd()} -${size}${after}`;
  };
}

function sectionsOf(pattern: string): Token[][] {
  const sections: Token[][] = [[]];
  try {
    for (const token of tokenize(pattern)) {
      if (token.type === 'BREAK') sections.push([]);
      else sections.at(-1)!.push(token);
    }
  } catch {
    return [[]];
  }
  return sections.filter((tokens, index) => index === 0 || !tokens.some(({ type }) => type === 'TEXT'));
}

/** Gives the section of a format that applies to a number. */
export type NumberFormat = (value: number) => Omit<Section, 'condition'>;

export function parseNumberFormat(pattern: string): NumberFormat {
  const sections = sectionsOf(pattern).map((tokens): Section => ({
    condition: conditionOf(tokens),
    date: dateFormatOf(tokens),
    write: writerOf(tokens),
  }));
  const [first, second, third] = sections as [Section, ...Section[]];
  const isFirst = first.condition ?? ((value: number) => (third ? value > 0 : value >= 0));
  const isSecond = second?.condition ?? ((value: number) => !third || value < 0);
  return (value) => {
    if (!second || isFirst(value)) return first;
    return isSecond(value) ? second : (third ?? { write: plain });
  };
}
