// A workbook keeps a date as the days since its calendar began, and a time as a fraction of a day.
const DAY_MS = 86_400_000;
const HOUR_MS = 3_600_000;
const DAYS_IN_YEAR = 366;

export type Calendar = 1900 | 1904;

export interface DateFormat {
  shows: 'date' | 'time' | 'duration';
  hasMilliseconds: boolean;
}

function dayZero(days: number, calendar: Calendar): number {
  if (calendar === 1904) return Date.UTC(1904, 0, 1);
  // Excel counts a 29 February 1900, which never was.
  return days >= 1 && days < 60 ? Date.UTC(1899, 11, 31) : Date.UTC(1899, 11, 30);
}

/** As in `08:15:00`, `37:30:00` or `-01:02:03.450`. */
function clockText(milliseconds: number): string {
  const size = Math.abs(milliseconds);
  const hours = String(Math.floor(size / HOUR_MS)).padStart(2, '0');
  const rest = new Date(size % HOUR_MS).toISOString().slice(13, 23).replace('.000', '');
  return `${milliseconds < 0 ? '-' : ''}${hours}${rest}`;
}

/** In ISO form, whatever the order and language of the format. Null for a number that can be no date. */
export function dateText(days: number, { shows, hasMilliseconds }: DateFormat, calendar: Calendar): string | null {
  const step = hasMilliseconds ? 1 : 1000;
  const milliseconds = Math.round((days * DAY_MS) / step) * step;
  const moment = new Date(dayZero(days, calendar) + milliseconds);
  const year = moment.getUTCFullYear();
  if (!(year >= 1 && year <= 9999)) return null;

  const isDayless = shows === 'time' ? Math.abs(days) < DAYS_IN_YEAR : days >= 0 && days < 1;
  if (shows === 'duration' || isDayless) return clockText(milliseconds);
  return isoText(moment.toISOString());
}

/** Without the `T`, and without a time that is midnight. */
export const isoText = (iso: string): string =>
  iso
    .replace(/(?:\.0+)?Z?$/, '')
    .replace(/(?<=\d)T00:00:00$/, '')
    .replace('T', ' ')
    .trim();
