// The year, quarter or month that a label or a clause speaks of, and the base that a change is measured from.
import { MONTH } from '../../text/labels';

export const PERIOD_KINDS = ['year', 'length', 'quarter', 'month', 'base'] as const;
export type Periods = Record<(typeof PERIOD_KINDS)[number], string[]>;

const YEAR =
  /(?<![\d\p{Sc}]|\d[.,])((?:19|20)\d\d)(?:[-–/](\d\d)(?![\d/-]))?(?![\d%]|[.,]\d{3})|(?:\bFY ?['’]?|Q[1-4] ?['’]|\b[1-4]Q)(\d\d)\b/gu;
const QUARTER = /\bQ([1-4])(?!\d)|\b([1-4])Q|\b(first|second|third|fourth)[ -](?:fiscal )?quarter/gi;
const MONTHS = new RegExp(String.raw`\b${MONTH}`, 'g');
/** These say what a figure is compared with, not how long a time it covers. */
const YEAR_BEFORE =
  /year[ -]o(?:n|ver)[ -]year|\b(?:prior|previous|last|this|next|a|one)[ -]year\b|year[ -](?:ago|earlier)|quarter[ -]o(?:n|ver)[ -]quarter|(?:prior|previous) quarter/gi;
const LENGTHS: [string, RegExp][] = [
  ['quarter', /quarter|\bQ[1-4]|\b[1-4]Q|\b(?:three|3)[ -]months|\b1[34] weeks/i],
  ['half', /\bhalf\b|\bH[12]\b|\b(?:six|6)[ -]months|\b26 weeks/i],
  ['nine months', /\b(?:nine|9)[ -]months|\b39 weeks|year[ -]to[ -]date|\bYTD\b/i],
  ['year', /\byears?\b|\bannual|\b(?:twelve|12)[ -]months|\b5[23] weeks|\bFY|\bfiscal \d/i],
];

const BASES: [string, RegExp][] = [
  ['year', /year[ -]o(?:n|ver)[ -]year|\by[o/]y\b|year (?:ago|earlier)|on the year/i],
  ['quarter', /quarter[ -]o(?:n|ver)[ -]quarter|\bq[o/]q\b|sequential|(?:prior|previous) quarter/i],
];
const WHOLE_YEAR = /full[ -]year|\bannual|twelve|\b12\b|\b(?:and|for the) (?:fiscal|year|FY)/i;

const which = (kinds: [string, RegExp][], text: string) =>
  kinds.flatMap(([kind, pattern]) => (pattern.test(text) ? kind : []));

/** The year of "Q4 FY23" only says which quarter is meant. */
function lengthsIn(text: string): string[] {
  const lengths = which(LENGTHS, text);
  return lengths.length > 1 && !WHOLE_YEAR.test(text) ? lengths.filter((length) => length !== 'year') : lengths;
}

function yearsIn(text: string): string[] {
  return [...text.matchAll(YEAR)].flatMap(([, year, until, short]) => {
    if (!year) return `20${short}`;
    const isNext = until && Number(until) === (Number(year) + 1) % 100;
    return isNext ? [year, String(Number(year) + 1)] : year;
  });
}

export function periodsIn(written: string): Periods {
  const text = written.replaceAll('_', ' ');
  const covered = text.replace(YEAR_BEFORE, '');
  const ordinals = ['first', 'second', 'third', 'fourth'];
  return {
    year: yearsIn(text),
    length: lengthsIn(covered),
    base: which(BASES, text),
    quarter: [...text.matchAll(QUARTER)].map(
      ([, a, b, word]) => a ?? b ?? String(ordinals.indexOf(word!.toLowerCase()) + 1),
    ),
    month: text.match(MONTHS)?.map((month) => month.slice(0, 3)) ?? [],
  };
}
