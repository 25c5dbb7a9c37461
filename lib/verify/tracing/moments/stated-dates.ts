// The dates of all that was read, and which of them supports a claimed one.
import { matchAt } from '../../../text/span';
import { once } from '../../record';
import type { Passage } from '../passages';
import { daysIn, fullYear, keyOf, type CalendarDate } from './calendar';
import { firstOfEach, statedIn, type Mention, type Role, type Stated } from './mentions';
import { LAST_DAY, namedDatesIn } from './named-dates';
import { numericDatesIn, terseDatesIn } from './numeric-dates';
import { looseDaysIn, quartersIn, splitDatesIn } from './split-dates';

export function* datesIn(text: string, role: Role): Generator<Mention<CalendarDate>> {
  yield* namedDatesIn(text, role);
  yield* numericDatesIn(text, role);
}

const YEAR = /(?<![\d$€£]|\d\.)((?:1[5-9]|2[01])\d\d)(?!\d|\.\d)|(?:FY ?|['’])(\d\d)\b/g;

function* yearsIn(text: string): Generator<Mention<number>> {
  for (const { 0: written, 1: full, 2: short, index } of text.matchAll(YEAR)) {
    yield { start: index, end: index + written.length, readings: [fullYear(full ?? short)] };
  }
}

const ENDS_PERIOD = /(?<=\b(?:end(?:ed|ing|s)|as (?:of|at)|year to|every|each|annually on)(?: on)?\s{1,3})/iy;
const MORE_YEARS = /(?:,|,? and|,? or)\s+\d{4}\b/y;

const OF_AN_EVENT = /(?<=\b(?:on|by|due|payable|until)\s)/iy;

/** The day that closes the books comes back in each year that the source reports on. */
function recurs({ value, passage: { text }, start, end }: Stated<CalendarDate>): boolean {
  if (matchAt(ENDS_PERIOD, text, start) || matchAt(MORE_YEARS, text, end)) return true;
  return value.day >= daysIn(value) && !matchAt(OF_AN_EVENT, text, start);
}

const dayKey = ({ month, day }: CalendarDate) => keyOf({ year: 0, month, day });
const monthKey = ({ year, month }: CalendarDate) => keyOf({ year, month, day: 0 });

/** A date that has no year, or that recurs, is in any year for which `hasYear` holds. */
function indexOf(all: Stated<CalendarDate>[], hasYear: (year: number) => boolean) {
  const exact = firstOfEach(all, keyOf);
  const distinct = [...exact.values()];
  const byDay = once(() => firstOfEach(distinct, dayKey));
  const byMonth = once(() => firstOfEach(distinct, monthKey));
  const byName = once(() => firstOfEach(distinct, ({ month }) => month));
  const recurring = once(() => firstOfEach(all.filter(recurs), dayKey));

  function findMonth({ year, month }: CalendarDate) {
    if (!year) return byName().get(month);
    const same = byMonth().get(keyOf({ year, month, day: 0 }));
    if (same) return same;
    const inAnyYear =
      byMonth().get(keyOf({ year: 0, month, day: 0 })) ??
      [...recurring().values()].find(({ value }) => value.month === month);
    return inAnyYear && hasYear(year) ? inAnyYear : undefined;
  }

  function findDay(date: CalendarDate) {
    const same = (date.year ? exact : byDay()).get(keyOf(date));
    if (same || !date.year) return same;
    const inAnyYear = exact.get(dayKey(date)) ?? recurring().get(dayKey(date));
    return inAnyYear && hasYear(date.year) ? inAnyYear : undefined;
  }

  function find(date: CalendarDate) {
    if (!date.day) return findMonth(date);
    return findDay(date) ?? (date.day === daysIn(date) ? findDay({ ...date, day: LAST_DAY }) : undefined);
  }

  return { all, distinct, find, findMonth };
}

/** `yearsOfRun` may complete a date that a source gives without its year. */
export function statedDates(passages: Passage[], yearsOfRun: number[]) {
  const years = once(() => firstOfEach(statedIn(passages, yearsIn), Number));
  const hasYear = (year: number) => yearsOfRun.includes(year) || years().has(year);
  const plainIn = (text: string) => datesIn(text, 'source');
  const plain = once(() => indexOf(statedIn(passages, plainIn), hasYear));
  // The rarer spellings are looked for only when the plain ones fail.
  const rare = once(() =>
    indexOf(
      [splitDatesIn, terseDatesIn, quartersIn].flatMap((read) => statedIn(passages, read)),
      hasYear,
    ),
  );
  const looseDays = once(() => firstOfEach(statedIn(passages, looseDaysIn), Number));

  return {
    years,
    all: once(() => [...plain().all, ...rare().all]),
    distinct: once(() => (plain().distinct.length ? plain().distinct : rare().distinct)),
    find: (date: CalendarDate): Stated<unknown> | undefined =>
      plain().find(date) ??
      rare().find(date) ??
      (date.day && plain().findMonth(date) ? looseDays().get(date.day) : undefined),
  };
}

export type StatedDates = ReturnType<typeof statedDates>;
