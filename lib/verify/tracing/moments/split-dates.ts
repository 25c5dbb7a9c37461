// Dates that a source gives in parts: "the 14th" under a month, or fields for the year, the month and the day.
import type { CalendarDate } from './calendar';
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

function* rowsIn(text: string): Generator<Mention<CalendarDate>> {
  let header: string[] = [];
  for (const { 0: line, index } of text.matchAll(/^.+/gm)) {
    const cells = cellsOf(line);
    if (cells.includes('month')) header = cells;
    else if (cells.length === header.length) {
      const [year, month, day] = ['year', 'month', 'day'].map((name) => cells[header.indexOf(name)]);
      yield { start: index, end: index + line.length, readings: readingsOf({ year, month, day }) };
    }
  }
}

export function* splitDatesIn(text: string): Generator<Mention<CalendarDate>> {
  if (/"month":/i.test(text)) yield* recordsIn(text);
  else if (/month(?: *(?:$|[,;\t|"])| {2})/im.test(text)) yield* rowsIn(text);
}
