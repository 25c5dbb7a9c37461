// What a text says about its numbers elsewhere than at each of them.
import { scaleAfter } from '../../text/magnitude';
import { lastAtOrBefore, matchAt } from '../../text/span';

const MONEY = String.raw`(?:[$€£¥₹]|USD|EUR|GBP|CHF)`;
const WORD = '(?:thousand|million|billion)';
const UNIT = String.raw`(?:${WORD}s?|mm?|mn|mio\.?|bn?|mrd\.?|k|['’]?000s?)`;
const DECLARATION = new RegExp(
  [
    String.raw`\b[ie]n (?:${MONEY} ?${UNIT}|${WORD}s|mio|mrd|tsd|milli(?:on|ard)en(?! (?!euro|${MONEY})[a-z])|milliards|crores?|lakhs?)(?![a-z\d])(?! (?:of|de) (?!(?:\S+ )?(?:dollars|euros|pounds|units|${MONEY})))`,
    String.raw`\((?:(?:US)?${MONEY},? ?${UNIT}|${UNIT} ?${MONEY}|${WORD}s?|['’]?000s)(?=[),]| of )`,
    String.raw`${MONEY} ?(?:${WORD}s?|mn?|bn|['’]000s?)(?![a-z\d])|\b[tkm](?:eur|usd|chf)\b`,
    String.raw`_(?:${WORD}s?|musd|(?:usd|eur|gbp)_[mk])(?![a-z\d])`,
    '[:：(（](?:百万|千|万|亿|億)[円元]',
  ].join('|'),
  'gi',
);
const POWERS: [RegExp, number][] = [
  [/billion|milliard|mrd|b(?!p)/i, 9],
  [/crore/i, 7],
  [/lakh/i, 5],
  [/[亿億]/, 8],
  [/m|百万/i, 6],
  [/万/, 4],
];
const REACH = 4000;

/**
 * The powers of ten that headings such as "(in millions)" declare for an offset: those of the nearest line
 * with any. One holds for about a page, or on the first line of a table for all of it.
 */
export function declaredScales(text: string, isTable: boolean): (offset: number) => readonly number[] {
  const starts: number[] = [];
  const powers: number[][] = [];
  for (const { 0: written, index } of text.matchAll(DECLARATION)) {
    if (/\d ?$/.test(text.slice(Math.max(0, index - 2), index)) && !/^[(（i]/i.test(written)) continue;
    const power = POWERS.find(([pattern]) => pattern.test(written))?.[1] ?? 3;
    const onSameLine = starts.length && !text.slice(starts.at(-1), index).includes('\n');
    powers.push([...new Set([power, ...(onSameLine ? powers.at(-1)! : [])])]);
    starts.push(index);
  }
  const headerEnd = isTable ? text.indexOf('\n') : -1;
  const none: number[] = [];
  return (offset) => {
    const index = lastAtOrBefore(starts, offset);
    return index >= 0 && (starts[index]! < headerEnd || offset - starts[index]! < REACH) ? powers[index]! : none;
  };
}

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

const PERCENT =
  /(?:(?: ?[-–] ?| to )\d{1,3}(?:[.,]\d{1,3})?)?[*_]{0,3}[ \u00a0\u202f]?(?:\\?%|per ?cent(?!\p{L})|Prozent)/iuy;

/** Also for the 10 of "10–15%". */
export const isPercentAt = (text: string, end: number): boolean => matchAt(PERCENT, text, end) !== null;
