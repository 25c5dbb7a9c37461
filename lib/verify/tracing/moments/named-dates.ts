// Dates with a month's name. The name is found first, and then the days and the year around it.
import { matchAt } from '../../../text/span';
import { fullYear, type CalendarDate } from './calendar';
import { NO_NOUN_FOLLOWS, type Mention, type Role } from './mentions';
import { isEnglishMonth, MONTHS, needsDayAndYear } from './month-names';

const LETTER = 'a-zà-öø-žа-я';
const NAME = new RegExp(`(?:${[...MONTHS.keys()].join('|')})(?![${LETTER}])`, 'gi');

const UNITS = 'first second third fourth fifth sixth seventh eighth ninth'.split(' ');
const TEENS = 'tenth eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth';
const ORDINALS = [
  ...UNITS,
  ...TEENS.split(' '),
  'twentieth',
  ...UNITS.map((unit) => `twenty-${unit}`),
  'thirtieth',
  'thirty-first',
];

const DAY = String.raw`(?:3[01]|[12]\d|0?[1-9])(?:st|nd|rd|th|er|\.?[º°])?`;
const THROUGH = String.raw` ?[-–—‑] ?| (?:to|through|thru|until|bis|au|al) (?:the )?`;
const AND = String.raw`,? (?:and|or|&|und|et|y) (?:the )?`;
const IS_RANGE = new RegExp(THROUGH, 'i');
/** Digits before one of these are an amount or a time. */
const ENDS = String.raw`(?![\da-z]|[.:]\d|,\d{3}(?!\d)| ?%| ?[ap]\.?m\b| (?:per ?cent|thousand|[mb]illion|trillion)\b)`;

function patternsWith(space: string) {
  const gap = String.raw`[*_]{0,2}${space}{1,3}[*_]{0,2}`;
  const days = String.raw`(?:${DAY}(?:, ${DAY}){0,5}\.?(?:${THROUGH}|${AND}))?${DAY}`;
  const moreDays = String.raw`[-–‑]${DAY}${ENDS}|(?:, ${DAY}){0,5}(?:${THROUGH}|${AND})${DAY}${ENDS}${NO_NOUN_FOLLOWS}`;
  const sticky = (source: string) => new RegExp(source, 'iy');
  return {
    daysBefore: sticky(
      String.raw`(?<=(?<![\w$€£#]|\d[-.,:/]|\b(?:top|page|table|figure) )((${days})(?:\.?${gap}(?:(?:day )?of |de )?|[-/.]?)|(${ORDINALS.join('|')}) (?:day )?of ))`,
    ),
    daysAfter: sticky(String.raw`\.?(?:${gap}(?:the )?|[-/]?)(${DAY}${ENDS})(${moreDays})?`),
    year: sticky(
      String.raw`(?:\.?,?(?:${gap})?(?:of |del? )?|[-/_])((?:1[5-9]|2[01])\d\d)${ENDS}|(?:[-/]|,? ?['’])(\d\d)${ENDS}`,
    ),
  };
}

/** A source's lines may wrap inside a date. A claim's next line is another item. */
const PATTERNS = { source: patternsWith(String.raw`[^\S\t]`), claim: patternsWith(String.raw`[ \u00a0\u202f]`) };

const AFTER_LIST_NUMBER = /(?<=^ {0,8}\d\d?\. [*_]{0,2})/my;
const AFTER_LETTER = new RegExp(`(?<=[${LETTER}])`, 'iy');
const AFTER_IN = /(?<=\bin )/iy;
const AFTER_END_OF = /(?<=\b(?:end of |end-|last day of ))/iy;

/** A day that stands for the last of its month, whatever that is. */
export const LAST_DAY = 32;

/** A source's "3–5" also states the 4th. */
function daysOf(list: string, role: Role): number[] {
  if (list.length <= 2) return [Number(list)];
  const days = list.match(/\d+/g)!.map(Number);
  const [first, last] = days as [number, number];
  if (role === 'claim' || days.length !== 2 || last < first || !IS_RANGE.test(list)) return days;
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
}

function datesAround(text: string, name: string, at: number, role: Role): Mention<CalendarDate>[] {
  const patterns = PATTERNS[role];
  const lower = name.toLowerCase();
  const month = MONTHS.get(lower);
  if (!month || matchAt(AFTER_LETTER, text, at)) return [];
  const nameEnd = at + name.length;

  /** The mentions of `days`, which with their month stand from `start` to `end`, in the year that follows. */
  function dated(days: number[], start: number, end: number): Mention<CalendarDate>[] {
    const written = matchAt(patterns.year, text, end);
    const year = fullYear(written?.[1] ?? written?.[2]);
    const yearEnd = end + (written?.[0].length ?? 0);
    // A year on the next line may be that of another column.
    const years = written?.[0].includes('\n') ? [year, 0] : [year];
    return days.map((day) => ({
      start,
      end: yearEnd,
      readings: years.map((one) => ({ year: one, month: month!, day })),
    }));
  }
  const hasYear = (mentions: Mention<CalendarDate>[]) => Boolean(mentions[0]?.readings[0]!.year);

  const before = matchAt(patterns.daysBefore, text, at);
  const daysBefore = before?.[2] ? daysOf(before[2], role) : [ORDINALS.indexOf(before?.[3]?.toLowerCase() ?? '') + 1];
  const dayFirst = before ? dated(daysBefore, at - before[1]!.length, nameEnd) : [];
  if (hasYear(dayFirst)) return dayFirst;
  if (needsDayAndYear(lower)) return [];

  const after = matchAt(patterns.daysAfter, text, nameEnd);
  const monthFirst = after ? dated(daysOf(after[1]! + (after[2] ?? ''), role), at, nameEnd + after[0].length) : [];
  if (hasYear(monthFirst)) return monthFirst;

  const isVerb = /^ma(?:y|r|rch)$/.test(name) && !/\d[a-z]/.test(before?.[1] ?? '');
  // "In March 25 people left" gives no day, and other languages put the day first.
  const counts = !isEnglishMonth(lower) || (matchAt(AFTER_IN, text, at) && /\d$/.test(after?.[0] ?? ''));
  // German writes "4. April", but "4. May prevent colds" is an item of a list.
  const isItem = /\d\.\s/.test(before?.[1] ?? '') && (lower === 'may' || matchAt(AFTER_LIST_NUMBER, text, at));
  const withDay = [...(isVerb || isItem ? [] : dayFirst), ...(counts ? [] : monthFirst)];
  const alone = dated([role === 'source' && matchAt(AFTER_END_OF, text, at) ? LAST_DAY : 0], at, nameEnd);
  if (hasYear(alone)) {
    // May-25 is a day, or a month as a sheet writes it.
    return [{ start: at, end: alone[0]!.end, readings: [...withDay, ...alone].flatMap(({ readings }) => readings) }];
  }
  if (!withDay.length) return role === 'source' && !isVerb ? alone : [];
  // In "12 May 16", either number may be the day.
  return dayFirst.length && monthFirst.length ? withDay.map((one) => ({ ...one, isDoubtful: true })) : withDay;
}

/** In a source, a month that stands alone is a date too. */
export function* namedDatesIn(text: string, role: Role): Generator<Mention<CalendarDate>> {
  for (const { 0: name, index } of text.matchAll(NAME)) yield* datesAround(text, name, index, role);
}
