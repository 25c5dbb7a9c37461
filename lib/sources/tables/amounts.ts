// Reads a cell as a number, in the ways that people and spreadsheets write one.
import { asciiDigits, plainDigits } from '../../text/numeral';
import type { GridCell } from './grid';

export type DecimalMark = '.' | ',';

export interface Amount {
  /** With a point as the decimal mark, if the cell leaves that open. */
  value: number;
  /** Its value if the mark is a comma, where that differs: 1.234 and 1,234. */
  withComma?: number;
  /** The decimal mark that the cell shows its file to have. */
  mark?: DecimalMark;
  unit?: string;
}

const CODES = [...Intl.supportedValuesOf('currency'), 'kr\\.?', 'zł', 'Kč', 'Ft', 'Fr\\.', 'Rs\\.?', '円', '元'];
const CURRENCY = String.raw`(?:[A-Z]{1,2})?\p{Sc}|${CODES.join('|')}`;
const MINUS = '[-−–]';
const AMOUNT = new RegExp(
  String.raw`^(?<lead>[+(]|${MINUS})? ?(?<before>${CURRENCY})? ?(?<inner>[+(]|${MINUS})? ?` +
    String.raw`(?<digits>[.,]?\d(?:[\d.,'’ ]*\d)?)(?:[.,]${MINUS})?(?<exponent>[eE][+-]?\d{1,3})?` +
    String.raw`(?<shut>\))? ?(?<after>%|${CURRENCY})? ?(?<trail>\)|${MINUS})?$`,
  'u',
);
const PLAIN = /^-?(?:0|[1-9]\d{0,14})(?:\.\d\d?)?$/;
const EITHER_WAY = /^[1-9]\d{0,2}[.,]\d{3}$/;
const LONGEST = 60;

/** Digits that name something: a number would lose a leading zero, a phone number's plus, or the last of 16 digits. */
export const isIdentifier = (text: string): boolean => /^(?:0\d+|\+\d{10,}|\d{16,})$/.test(text);

const UNIT = new RegExp(String.raw`^(?:%|${CURRENCY}|[[(]\D+[\])])$`, 'u');

/** What a row of units under a header holds: $, EUR, % or [kg]. */
export const isUnit = (text: string): boolean => UNIT.test(text);

export const isMissing = (text: string): boolean =>
  /^(?:\p{Sc}? ?[-–—]{1,2} ?\p{Sc}?|#?n\/?a|n\.a\.|null|none|nan|\\N|\.{1,3})$/iu.test(text);

function markIn(digits: string, plain: string): DecimalMark | undefined {
  const last = /[.,](?=\d*$)/.exec(digits)?.[0] as DecimalMark | undefined;
  if (!last || plain.includes('.')) return last;
  return last === '.' ? ',' : '.';
}

function readWritten(text: string): Amount | null {
  const parts = AMOUNT.exec(asciiDigits(text).replace(/\s+/g, ' '))?.groups;
  if (!parts) return null;
  const { lead, before, inner, digits = '', exponent = '', shut, after, trail } = parts;
  const signs = [lead, inner, shut, trail].join('');
  // A code that touches the digits is more likely a part number, as in TOP100.
  if (!/^(?:[-−–+]|\(\))?$/.test(signs) || /^[A-Z]{3}\d+$/.test(text)) return null;
  // So is 12E345.
  if (/^e\d/i.test(exponent) && !/[.,]/.test(digits)) return null;
  const plain = plainDigits(digits.replace(/^,/, '0,'));
  if (plain === null) return null;

  const signed = (size: string) => (signs && signs !== '+' ? -1 : 1) * Number(size + exponent);
  const unit = before ?? after;
  if (!EITHER_WAY.test(digits)) return { value: signed(plain), mark: markIn(digits, plain), unit };
  if (exponent) return { value: signed(digits.replace(',', '.')), unit };
  return { value: signed(plain), withComma: signed(digits.replace('.', '').replace(',', '.')), unit };
}

export function readAmount(cell: GridCell): Amount | null {
  if (typeof cell !== 'string') {
    const isPlain = /^[-\d.,]+$/.test(cell.text);
    return {
      value: cell.value,
      unit: isPlain ? undefined : (readWritten(cell.text)?.unit ?? /%/.exec(cell.text)?.[0]),
    };
  }
  if (PLAIN.test(cell)) return { value: Number(cell), mark: cell.includes('.') ? '.' : undefined };
  return cell.length <= LONGEST && /\p{Nd}/u.test(cell) ? readWritten(cell) : null;
}
