// What a text says about its numbers elsewhere than at each of them.
import { scaleAfter } from '../../text/magnitude';
import { matchAt } from '../../text/span';

const DECIMAL_COMMA =
  /\d\.\d{3},\d\d?(?![\d.,])|(?<![\d.,])\d{1,3},\d\d?[ \u00a0]?(?:[%€]|Mio|Mrd|Prozent)|\d\.\d{3}[ \u00a0](?:€|Euro)|\b(?:(?:Mio|Mrd|Tsd)\.|TEUR\b)|(?<![\d.])\d{1,3}\.\d{3}\.\d{3}(?!\.?\d)/;

/** In such a text `4.200` may be 4200. */
export const usesDecimalComma = (text: string): boolean => DECIMAL_COMMA.test(text);

export const POINT_GROUPED = /^[1-9]\d{0,2}\.\d{3}$/;

const RANGE_GOES_ON = /(?: ?[-–—~] ?| (?:to|and|or|bis) )\p{Sc}?(\d{1,3}(?:[.,]\d{1,3})?)/uy;

/** The power of ten that the 3 of "3–4 million" takes from the other end of its range, or 0. */
export function sharedScale(text: string, value: number, end: number): number {
  const range = matchAt(RANGE_GOES_ON, text, end);
  if (!range || value >= 1000) return 0;
  const numeralEnd = end + range[0].length;
  const scale = scaleAfter(text, numeralEnd - range[1]!.length, numeralEnd);
  return scale?.power ?? 0;
}
