// Dates that a source gives in parts: "the 14th" under a month, or fields for the year, the month and the day.
import { lineAround, matchAt, textAt } from '../../../text/span';
import { addDays, addMonths, type CalendarDate } from './calendar';
import { NO_NOUN_FOLLOWS, type Mention } from './mentions';
import { MONTHS } from './month-names';

const ORDINAL = new RegExp(String.raw`\b(\d\d?)(?:st|nd|rd|th)\b(?:(?= of th)|${NO_NOUN_FOLLOWS})`, 'g');
const DAY_HEADING = /(?:^|[,;\t|"]) *(?:day|date)(?: *(?:$|[,;\t|"])| {2})/im;
const FIRST_CELL = /(?<=^[| ]{0,8})(\d\d?)(?= *[,;\t|]| {2})/gm;

/** Days that name no month: ordinals, and the labels of the rows in a table of days. */
export function* looseDaysIn(text: string): Generator<Mention<number>> {
  for (const pattern of DAY_HEADING.test(text) ? [ORDINAL, FIRST_CELL] : [ORDINAL]) {
    for (const { 0: written, 1: day, index } of text.matchAll(pattern)) {
      yield { start: index, end: index + written.length, readings: [Number(day)] };
    }
  }
}

const RANKS = ['first', 'second', 'third', 'fourth'];
const QUARTER = new RegExp(
  String.raw`\b(?:(?:Q([1-4])|(${RANKS.join('|')})[ -]quarter)(?: of)?[- ](\d{4})|(\d{4})[- ]?Q([1-4]))\b`,
  'gi',
);

/** "Q1 2025" gives the first and the last day of that quarter of the calendar. */
export function* quartersIn(text: string): Generator<Mention<CalendarDate>> {
  for (const match of text.matchAll(QUARTER)) {
    const quarter = match[2] ? RANKS.indexOf(match[2].toLowerCase()) + 1 : Number(match[1] ?? match[5]);
    const first = { year: Number(match[3] ?? match[4]), month: quarter * 3 - 2, day: 1 };
    const last = addDays(addMonths(first, 3), -1);
    yield { start: match.index, end: match.index + match[0].length, readings: [first, last] };
  }
}

type Parts = Partial<Record<string, string>>;

function readingsOf({ year = '', month = '', day = '' }: Parts): CalendarDate[] {
  const number = MONTHS.get(month) ?? Number(month);
  return number >= 1 && number <= 12 ? [{ year: Number(year) || 0, month: number, day: Number(day) || 0 }] : [];
}

const RECORD = /\{[^{}]{0,2000}\}/g;
const FIELD = /"(year|month|day)": *"?(\w+)/g;

function* recordsIn(text: string): Generator<Mention<CalendarDate>> {
  for (const { 0: record, index } of text.matchAll(RECORD)) {
    const fields = [...record.toLowerCase().matchAll(FIELD)];
    const last = fields.at(-1);
    if (!last) continue;
    const readings = readingsOf(Object.fromEntries(fields.map(([, name, value]) => [name, value])));
    yield { start: index + fields[0]!.index, end: index + last.index + last[0].length, readings };
  }
}

const cellsOf = (line: string) =>
  line
    .toLowerCase()
    .split(/[,;\t|]| {2,}/, 50)
    .map((cell) => cell.replaceAll('"', '').trim());

const MONTH_CELL = /month(?<=(?:^|[,;\t|"]| {2}) ?month)(?= *(?:$|[,;\t|"])| {2})/gim;
const NEXT_LINE = /[\r\n]+(.+)/y;

/** The rows under each header that has a column for the month. */
function* rowsIn(text: string): Generator<Mention<CalendarDate>> {
  let readTo = 0;
  for (const { index } of text.matchAll(MONTH_CELL)) {
    if (index < readTo) continue;
    const line = lineAround(text, index);
    const header = cellsOf(textAt(text, line));
    const columns = ['year', 'month', 'day'].map((name) => header.indexOf(name));
    readTo = line.end;
    for (let row = matchAt(NEXT_LINE, text, readTo); row; row = matchAt(NEXT_LINE, text, readTo)) {
      const cells = cellsOf(row[1]!);
      if (cells.length !== header.length) break;
      readTo += row[0].length;
      const [year, month, day] = columns.map((column) => cells[column]);
      yield { start: readTo - row[1]!.length, end: readTo, readings: readingsOf({ year, month, day }) };
    }
  }
}

export function splitDatesIn(text: string): Iterable<Mention<CalendarDate>> {
  return /"month":/i.test(text) ? recordsIn(text) : rowsIn(text);
}
