// The scales that a text declares for its figures, such as "(in millions, except per share)", and where each holds.
import { lastAtOrBefore } from '../../text/span';
import type { Cell, Table } from '../../text/tables/table';

const MONEY = String.raw`(?:(?:US|[ASC])?[$€£¥₹]|USD|EUR|GBP|CHF|RMB)`;
const WORD = '(?:thousand|million|billion)';
const THOUSANDS = String.raw`['’‘]?000['’]?s?`;
const UNIT = String.raw`(?:${WORD}s?|mm?|mn|mio\.?|bn?|mrd\.?|k|${THOUSANDS})`;
const DECLARATION = new RegExp(
  [
    String.raw`\b[ie]n\s(?:${MONEY} ?${UNIT}|${WORD}s|${WORD}(?= (?:\S+ )?(?:dollars|euros|pounds|yen|${MONEY}))|${THOUSANDS}|mio|mrd|tsd|milli(?:on|ard)en(?! (?!euro|${MONEY})[a-z])|milliards|crores?|lakhs?)(?![a-z\d])(?! (?:of|de) (?!(?:\S+ ){0,2}(?:dollars|euros|pounds|yen|shares|units|${MONEY})))`,
    String.raw`\((?:${MONEY},? ?${UNIT}|${UNIT} ?${MONEY}|(?:in )?${WORD}s?|['’]000|1,000|['’]?000['’]?s)(?=[),;]| of | except)`,
    String.raw`${MONEY}[ '’]?(?:${WORD}s?|mm?|mn|bn|${THOUSANDS})(?![a-z\d])|\b[tkm](?:eur|usd|chf)\b`,
    String.raw`(?<=^|[|\t,;"] ?|  )${WORD}s(?: of (?:\S+ )?(?:dollars|euros|pounds|yen))?(?= ?(?:[|\t,;"]|$))`,
    String.raw`_(?:${WORD}s?|musd|(?:usd|eur|gbp)_(?:[mk]|mn|bn))(?![a-z\d])`,
    '[:：(（](?:百万|千|万|亿|億)[円元]',
  ].join('|'),
  'gim',
);
const POWERS: [RegExp, number][] = [
  [/thousand|000/i, 3],
  [/billion|milliard|mrd|bn?\b/i, 9],
  [/crore/i, 7],
  [/lakh/i, 5],
  [/[亿億]/, 8],
  [/m|百万/i, 6],
  [/万/, 4],
];
export const IN_CENTS = /(?:^|[^a-z])(?<!per[ _-])(?:cents|pence|minor[ _]units)(?![a-z])|[a-z]Cents\b|¢/;

export interface Declaration {
  start: number;
  power: number;
  /** With the rest of its sentence, which may name a currency and exceptions. */
  text: string;
}

/** Every declaration has one of these, which are far quicker to look for. */
const HINT =
  /illi|thousand|['’‘(]1?,?000|in\s000|mio|mrd|tsd|crore|lakh|[$€£¥₹] ?(?:[mbk]|000)|[(_][kmb]|usd|eur|gbp|chf|rmb|[円元]/gi;
const AROUND_HINT = 60;

function* candidatesIn(text: string): Generator<{ written: string; index: number }> {
  let readTo = 0;
  for (const hint of text.matchAll(HINT)) {
    const start = Math.max(0, hint.index - AROUND_HINT);
    for (const { 0: written, index } of text.slice(start, hint.index + AROUND_HINT).matchAll(DECLARATION)) {
      const isAtHint = start + index <= hint.index + 1 && start + index + written.length > hint.index;
      if (!isAtHint || start + index < readTo) continue;
      readTo = start + index + written.length;
      yield { written, index: start + index };
    }
  }
}

export function declarationsIn(text: string): Declaration[] {
  const found: Declaration[] = [];
  for (const { written, index } of candidatesIn(text)) {
    const followsDigits = /\d ?$/.test(text.slice(Math.max(0, index - 2), index));
    if (followsDigits && !/^[(（i$€£]/i.test(written)) continue;
    const isAmount = followsDigits && !/(?:19|20)\d\d ?$/.test(text.slice(Math.max(0, index - 5), index));
    if (isAmount && /^[$€£]/.test(written)) continue;
    // "…except shares, which are in thousands" belongs to the declaration before it.
    const last = found.at(-1);
    if (last && index < last.start + last.text.length && /except/i.test(last.text.slice(0, index - last.start)))
      continue;
    const rest = /^[^)|\t\n]*/.exec(text.slice(index, index + 200))![0].replace(/(?<![A-Z])\. .*/, '');
    found.push({ start: index, power: POWERS.find(([pattern]) => pattern.test(written))?.[1] ?? 3, text: rest });
  }
  return found;
}

/** A declaration holds for about a page. */
const REACH = 4000;
/** A note is taken to be about the table under it, unless the one above it is this much nearer. */
const NEARER_ABOVE = 3;

/** Gives each declaration to the table that it stands in, or else to the nearest. `tables` are in order. */
export function declarationsByTable(declarations: Declaration[], tables: Table[]): Map<Table, Declaration[]> {
  const starts = tables.map(({ start }) => start);
  const owned = new Map<Table, Declaration[]>(tables.map((table) => [table, []]));
  for (const declaration of declarations) {
    const index = lastAtOrBefore(starts, declaration.start);
    const [above, below] = [tables[index], tables[index + 1]];
    if (above && declaration.start < above.end) continue;
    const toAbove = above ? declaration.start - above.end : Infinity;
    const toBelow = below ? below.start - declaration.start - declaration.text.length : Infinity;
    if (Math.min(toAbove, toBelow) > REACH) continue;
    const isAbove = toBelow > REACH || toAbove * NEARER_ABOVE < toBelow;
    const some = owned.get((isAbove ? above : below)!)!;
    if (some.length < 8) some.push(declaration);
  }
  return owned;
}

/** Finds the declarations of the last line before an offset that has any, or one that follows on the same line. */
export function declarationsNear(text: string, declarations: Declaration[]): (offset: number) => Declaration[] {
  const starts = declarations.map(({ start }) => start);
  const isSameLine = (from: number, to: number) => to - from < 200 && !text.slice(from, to).includes('\n');
  return (offset) => {
    const index = lastAtOrBefore(starts, offset);
    const last = declarations[index];
    if (last && offset - last.start < REACH) {
      return declarations.slice(Math.max(0, index - 3), index + 1).filter(({ start }) => isSameLine(start, last.start));
    }
    return declarations.slice(index + 1, index + 2).filter(({ start }) => isSameLine(offset, start));
  };
}

const PER_SHARE = /\bper[ _-](?:[\w-]+ ){0,2}(?:share|unit|ADS)\b|\bEPS\b/i;
const SHARES = /\bshares\b|\bshare count/i;
const MAY_BE_SHARES = /\b(?:shares|options|RSUs|awards|units)\b/i;
/** What is seldom counted in thousands or millions, whether or not the table says so. */
const SELDOM_SCALED =
  /\bper\b|\bEPS\b|\b(?:price|ratio|rate|average|days|years|life|term|number|employees|headcount|dividends?)\b/i;

const textOf = ({ row, column }: Cell) => [...row.labels, ...column.labels].join(' ');

function isExcepted(exception: string, cell: Cell): boolean {
  const own = textOf(cell);
  const label = `${own} ${cell.row.section}`;
  const countsShares = SHARES.test(own) || (SHARES.test(label) && !PER_SHARE.test(own));
  const isPerShare = PER_SHARE.test(label) && !countsShares;
  if (PER_SHARE.test(exception)) return isPerShare;
  if (/\bshares?\b/i.test(exception)) {
    // "Except share data" covers prices per share too. "Except shares, in thousands" does not.
    return isPerShare ? !declarationsIn(exception).length : countsShares && !/\p{Sc}/u.test(cell.text);
  }
  const words = exception.toLowerCase().match(/\b(?!for|data|amounts?|figures|number|information|the)\p{L}{3,}/gu);
  return words?.every((word) => label.toLowerCase().includes(word.replace(/s$/, ''))) ?? false;
}

/** The powers of ten that a cell may be in, under a declaration that holds for its table. */
export function powersUnder({ power, text }: Declaration, cell: Cell): number[] {
  const label = `${textOf(cell)} ${cell.row.section}`;
  const exceptions = /\bexcept\b(.*)/i.exec(text)?.[1]!.split(/\band\b|;|,(?! *(?:which|in)\b)/i) ?? [];
  const exception = exceptions.find((one) => isExcepted(one, cell));
  if (exception) {
    const own = declarationsIn(exception)[0]?.power;
    // "Shares repurchased" may be their number or their cost.
    const mayBeMoney = own === undefined && SHARES.test(label) && !PER_SHARE.test(label);
    return mayBeMoney ? [0, power] : [own ?? 0];
  }
  const mayBeWhole = SELDOM_SCALED.test(label) || MAY_BE_SHARES.test(label) || /\.\d\d(?!\d)/.test(cell.text);
  return mayBeWhole ? [power, 0] : [power];
}

const IN_WORDS = /(\d[\d,]*(?:\.(\d+))?) (million|billion)/g;

/** The scale of a table that states none, where the prose around it gives its 30,182 as "30.2 million". */
export function powersInProse(text: string, table: Table): number[] {
  const around = text.slice(Math.max(0, table.start - REACH), table.end + REACH).slice(0, 5 * REACH);
  const cells = table.rows.slice(0, 100).flatMap((row) => row.cells.slice(0, 20));
  const sizes = cells.map((cell) => Number(cell.text.replace(/[^\d.]/g, '')));
  const powers = [...around.matchAll(IN_WORDS)].flatMap(([, written, places = '', scale]) => {
    const digits = written!.replaceAll(',', '');
    if (digits.replace(/^[0.]+|\./g, '').length < 3) return [];
    const isIn = (power: number) => {
      const shift = 10 ** (power - (scale === 'million' ? 6 : 9));
      return sizes.some((size) => (size * shift).toFixed(places.length) === digits);
    };
    return [3, 6].filter(isIn);
  });
  return [...new Set(powers)];
}
