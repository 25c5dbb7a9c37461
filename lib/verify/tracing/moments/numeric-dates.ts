// Dates in digits alone: 2025-05-16, 16/5/25, 2025年5月16日, and in a source also 20250516 and Unix times.
import { dateAt, fullYear, type CalendarDate } from './calendar';
import type { Mention, Role } from './mentions';

const STARTS = String.raw`(?<![\d$€£]|\d[./])`;
const ENDS = String.raw`(?![\d%]|[./]\d)`;
const YEAR = String.raw`(?:1[5-9]|2[01])\d\d`;

const YEAR_FIRST = new RegExp(String.raw`${STARTS}(${YEAR})([-/.‑_])(\d\d?)(?:\2(\d\d?))?(?![\d%]|\.\d)`, 'g');
const YEAR_LAST = new RegExp(String.raw`${STARTS}(?<!\d-)(\d\d?)([-/.])(\d\d?)\2(${YEAR}|\d\d)${ENDS}`, 'g');
const TWO_PARTS = new RegExp(
  String.raw`${STARTS}(\d\d?)/(${YEAR}|\d\d?)${ENDS}|${STARTS}(\d\d?)\.(\d\d?)\.(?!\d)`,
  'g',
);
const EAST_ASIAN = /(?:(\d{4}) ?[年년] ?|(?<!\d))(\d\d?) ?[月월](?: ?(\d\d?) ?[日일号])?/g;
const COMPACT = /(?<![\d.])((?:19|20)\d\d)(\d\d)(\d\d)(?:\d{6})?(?!\d)/g;
const UNIX_TIME = /\b([12]\d{9})(?<!\.\d{10})(?:\d{3})?\b/g;

type DateMention = Mention<CalendarDate>;

/** The 31st of a short month is read too: a claim that makes one up should fail. */
const isPossible = ({ month, day }: CalendarDate) => month >= 1 && month <= 12 && day <= 31;

const mentionOf = ({ 0: written, index }: RegExpExecArray, readings: CalendarDate[], isDoubtful = false) => ({
  start: index,
  end: index + written.length,
  readings: readings.filter(isPossible),
  isDoubtful,
});

const dateOf = (year: string | undefined, month: string, day = '0'): CalendarDate => ({
  year: fullYear(year),
  month: Number(month),
  day: Number(day),
});

/** Where every date that can be read only one way is read the same way, the text's other dates follow them. */
function yearLastIn(text: string, role: Role): DateMention[] {
  const matches = [...text.matchAll(YEAR_LAST)].filter(([, first, , second]) => Number(first) && Number(second));
  const telling = matches.filter(([, first, , second]) => Number(first) > 12 !== Number(second) > 12);
  const hasDayFirst = telling.some((match) => Number(match[1]) > 12);
  const hasMonthFirst = telling.some((match) => Number(match[3]) > 12);
  const isOpen = role === 'claim' || hasDayFirst === hasMonthFirst;
  return matches.map((match) => {
    const [, first, separator, second, year] = match;
    const readings: CalendarDate[] = [];
    if (isOpen || hasMonthFirst) readings.push(dateOf(year, first!, second));
    if (isOpen || hasDayFirst) readings.push(dateOf(year, second!, first));
    const mayBeCode = year!.length === 2 && separator !== '/';
    return mentionOf(match, readings, mayBeCode);
  });
}

export function* unixTimesIn(text: string): Generator<Mention<number>> {
  for (const { 0: written, 1: seconds, index } of text.matchAll(UNIX_TIME)) {
    yield { start: index, end: index + written.length, readings: [Number(seconds) * 1000] };
  }
}

/** These are more often something else, so only a source is read for them. */
export function* terseDatesIn(text: string): Generator<DateMention> {
  for (const match of text.matchAll(TWO_PARTS)) {
    const first = match[1] ?? match[3]!;
    const second = match[2] ?? match[4]!;
    if (second.length === 4) yield mentionOf(match, [dateOf(second, first)]);
    else yield mentionOf(match, [dateOf(undefined, first, second), dateOf(undefined, second, first)]);
  }
  for (const match of text.matchAll(COMPACT)) yield mentionOf(match, [dateOf(match[1], match[2]!, match[3])]);
  for (const mention of unixTimesIn(text)) yield { ...mention, readings: mention.readings.map(dateAt) };
}

/** A mention has no readings if its digits can be no date. */
export function* numericDatesIn(text: string, role: Role): Generator<DateMention> {
  for (const match of text.matchAll(YEAR_FIRST)) {
    const [, year, separator, month, day] = match;
    // 2011-12 may be a financial year, and 2011.12 is an amount.
    if (day || separator !== '.') yield mentionOf(match, [dateOf(year, month!, day)], !day);
  }
  if (/\d[-/.]\d\d?[-/.]\d\d/.test(text)) yield* yearLastIn(text, role);
  if (/[月월]/.test(text)) {
    for (const match of text.matchAll(EAST_ASIAN)) yield mentionOf(match, [dateOf(match[1], match[2]!, match[3])]);
  }
}
