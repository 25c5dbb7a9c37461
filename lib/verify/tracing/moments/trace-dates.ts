import { once } from '../../record';
import { addDays, addMonths, addWorkdays, agrees, dateAt, DAY_MS, daysIn, timeOf, type CalendarDate } from './calendar';
import type { Interval } from './intervals';
import { foundAt, lineNear, needsNoTrace, notFound, wordsOf, type Claim, type Outcome } from './mentions';
import { nearestFinder } from './nearest';
import { reckoner, type Arithmetic, type Base, type Intervals } from './reckoning';
import type { StatedDates } from './stated-dates';

const HOUR_MS = 3_600_000;

/** What the date was in UTC, and in the time zones furthest behind and ahead of it. */
export const daysOfRun = (createdAt: string): CalendarDate[] =>
  [0, -12, 14].map((hours) => dateAt(Date.parse(createdAt) + hours * HOUR_MS));

function moved(date: CalendarDate, { unit, count }: Interval): CalendarDate | null {
  if (unit === 'month') return addMonths(date, count);
  if (!date.day) return null;
  if (unit === 'day') return addDays(date, count);
  return date.year && Math.abs(count) <= 366 ? addWorkdays(date, count) : null;
}

const LAST_OF_TERM = /\b(?:end(?:s|ed|ing)?|through|until|last|expir\w+)\b/i;

const DATE_ARITHMETIC: Arithmetic<CalendarDate> = {
  units: ['day', 'workday', 'month'],
  reaches(base, interval, claimed, line) {
    const date = moved(base, interval);
    if (!date || (claimed.year && !date.year) || (!claimed.day && interval.unit !== 'month')) return null;
    if (agrees(claimed, date)) return '';
    // A year from January 1 ends on December 31.
    const isLastDay = date.day && interval.count > 1 && agrees(claimed, addDays(date, -1)) && LAST_OF_TERM.test(line);
    return isLastDay ? ' − 1 day' : null;
  },
};

function likeness(claimed: CalendarDate, stated: CalendarDate): number {
  const same = (['year', 'month', 'day'] as const).filter((part) => claimed[part] === stated[part]).length;
  const year = claimed.year || stated.year;
  const apart = Math.abs(timeOf({ ...claimed, year }) - timeOf({ ...stated, year: stated.year || year })) / DAY_MS;
  return same + 1 / (2 + apart) + (stated.day ? 1 : 0);
}

const SPEAKS_OF_NOW = /\b(?:today|now|as (?:of|at)|dated?|prepared|generated|written|updated|checked)\b/i;

export function traceDates(
  claims: Claim<CalendarDate>[],
  dates: StatedDates,
  intervals: Intervals,
  today: CalendarDate[],
): Outcome[] {
  const bases = once(() => dates.all().filter(({ value }) => (value.day || value.year) && value.day <= daysIn(value)));
  const reckon = reckoner(DATE_ARITHMETIC, intervals, bases);
  const nearestTo = nearestFinder(claims.length, likeness);
  const traced: Base<CalendarDate>[] = today.map((value) => ({ value, label: 'The day of the run', stated: null }));

  /** Without its year or its day, a date is the run's only if its line says so. */
  function isToday(claim: Claim<CalendarDate>): boolean {
    const same = claim.readings.find((date) => today.some((day) => agrees(date, day)));
    if (!same) return false;
    return Boolean(same.year && same.day) || SPEAKS_OF_NOW.test(lineNear(claim.content, claim, 60));
  }

  function traceDirectly(claim: Claim<CalendarDate>): Outcome | null {
    for (const value of claim.readings) {
      const stated = dates.find(value);
      if (!stated) continue;
      traced.push({ value, label: wordsOf(claim), stated });
      return foundAt(claim, stated);
    }
    return isToday(claim) ? needsNoTrace(claim) : null;
  }

  const direct = claims.map(traceDirectly);
  return claims.flatMap((claim, index) => {
    if (direct[index] || claim.isDoubtful) return direct[index] ?? [];
    const outcome = reckon(claim, traced);
    if (outcome) traced.push({ value: claim.readings[0]!, label: wordsOf(claim), stated: null });
    return outcome ?? notFound(claim, 'date', nearestTo(claim, dates.distinct()));
  });
}
