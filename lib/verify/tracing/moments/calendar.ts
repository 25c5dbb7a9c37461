// Dates without a clock or a time zone.

/** A part that the text leaves out is 0. */
export interface CalendarDate {
  year: number;
  month: number;
  day: number;
}

export const DAY_MS = 86_400_000;

/** Stands in for a year that is left out. It has a February 29. */
const LEAP_YEAR = 2000;

const DAYS_IN_MONTH = [31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];

export function daysIn({ year, month }: CalendarDate): number {
  const isLeap = year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);
  return month === 2 && !isLeap ? 28 : DAYS_IN_MONTH[month - 1]!;
}

export const keyOf = ({ year, month, day }: CalendarDate): number => year * 10_000 + month * 100 + day;

export const timeOf = ({ year, month, day }: CalendarDate): number => Date.UTC(year || LEAP_YEAR, month - 1, day);

export function dateAt(time: number): CalendarDate {
  const date = new Date(time);
  return { year: date.getUTCFullYear(), month: date.getUTCMonth() + 1, day: date.getUTCDate() };
}

/** Two digits are read as POSIX reads them: 69 is 1969, and 68 is 2068. */
export function fullYear(digits: string | undefined): number {
  const year = Number(digits ?? 0);
  if (digits?.length !== 2) return year;
  return year + (year < 69 ? 2000 : 1900);
}

export function addDays(date: CalendarDate, days: number): CalendarDate {
  // Where no year is given, it is more likely one without a February 29.
  const later = dateAt(timeOf({ ...date, year: date.year || LEAP_YEAR + 2 }) + days * DAY_MS);
  return date.year ? later : { ...later, year: 0 };
}

/** A month after January 31 is the last day of February. */
export function addMonths(date: CalendarDate, months: number): CalendarDate {
  const { year, month } = dateAt(timeOf({ year: date.year, month: date.month + months, day: 1 }));
  const later = { year: date.year && year, month, day: date.day };
  return { ...later, day: Math.min(date.day, daysIn(later)) };
}

/** Counts Monday to Friday, and knows no holidays. */
export function addWorkdays(date: CalendarDate, days: number): CalendarDate {
  let time = timeOf(date);
  for (let left = Math.abs(days); left > 0;) {
    time += Math.sign(days) * DAY_MS;
    if (new Date(time).getUTCDay() % 6) left--;
  }
  return dateAt(time);
}

/** Whether `claimed` says nothing that `known` contradicts, and gives no day that `known` lacks. */
export const agrees = (claimed: CalendarDate, known: CalendarDate): boolean =>
  claimed.month === known.month &&
  (!claimed.day || claimed.day === known.day) &&
  (!claimed.year || !known.year || claimed.year === known.year);
