// The dates of all that was read, and which of them supports a claimed one.
import { matchAt } from '../../../text/span';
import { once } from '../../record';
import type { Passage } from '../passages';
import { daysIn, fullYear, keyOf, type CalendarDate } from './calendar';
import { statedIn, type Mention, type Role, type Stated } from './mentions';
import { LAST_DAY, namedDatesIn } from './named-dates';
import { numericDatesIn } from './numeric-dates';
import { looseDaysIn, splitDatesIn } from './split-dates';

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

function firstOfEach<Value>(stated: Stated<Value>[], keyFor: (value: Value) => number): Map<number, Stated<Value>> {
  const first = new Map<number, Stated<Value>>();
  for (const one of stated) {
    const key = keyFor(one.value);
    if (!first.has(key)) first.set(key, one);
  }
  return first;
}

const ENDS_PERIOD = /(?<=\b(?:end(?:ed|ing|s)|as (?:of|at)|year to|every|each|annually on)(?: on)?\s{1,3})/iy;
const MORE_YEARS = /(?:,|,? and|,? or)\s+\d{4}\b/y;

/** The day that closes the books comes back in each year that the source reports on. */
const recurs = ({ value, passage, start, end }: Stated<CalendarDate>) =>
  value.day >= daysIn(value) || matchAt(ENDS_PERIOD, passage.text, start) || matchAt(MORE_YEARS, passage.text, end);

/** `yearsOfRun` may complete a date that a source gives without its year. */
export function statedDates(passages: Passage[], yearsOfRun: number[]) {
  const all = once(() => [
    ...statedIn(passages, (text) => datesIn(text, 'source')),
    ...statedIn(passages, splitDatesIn),
  ]);
  const exact = once(() => firstOfEach(all(), keyOf));
  const distinct = once(() => [...exact().values()]);
  const byDay = once(() => firstOfEach(distinct(), (date) => keyOf({ ...date, year: 0 })));
  const byMonth = once(() => firstOfEach(distinct(), (date) => keyOf({ ...date, day: 0 })));
  const recurring = once(() => firstOfEach(all().filter(recurs), (date) => keyOf({ ...date, year: 0 })));
  const years = once(() => firstOfEach(statedIn(passages, yearsIn), Number));
  const looseDays = once(() => firstOfEach(statedIn(passages, looseDaysIn), Number));
  const hasYear = (year: number) => yearsOfRun.includes(year) || years().has(year);

  function findMonth(date: CalendarDate): Stated<unknown> | undefined {
    const inYear = byMonth().get(keyOf(date));
    if (inYear) return inYear;
    if (!date.year) return distinct().find(({ value }) => value.month === date.month);
    const inAnyYear =
      byMonth().get(keyOf({ ...date, year: 0 })) ??
      [...recurring().values()].find(({ value }) => value.month === date.month);
    return inAnyYear && hasYear(date.year) ? inAnyYear : undefined;
  }

  function findDay(date: CalendarDate): Stated<unknown> | undefined {
    const same = (date.year ? exact() : byDay()).get(keyOf(date));
    if (same || !date.year) return same;
    const yearless = keyOf({ ...date, year: 0 });
    const inAnyYear = exact().get(yearless) ?? recurring().get(yearless);
    return inAnyYear && hasYear(date.year) ? inAnyYear : undefined;
  }

  function find(date: CalendarDate): Stated<unknown> | undefined {
    if (!date.day) return findMonth(date);
    const whole = findDay(date) ?? (date.day === daysIn(date) ? findDay({ ...date, day: LAST_DAY }) : undefined);
    return whole ?? (findMonth({ ...date, day: 0 }) && looseDays().get(date.day));
  }

  return { all, distinct, years, find };
}

export type StatedDates = ReturnType<typeof statedDates>;
