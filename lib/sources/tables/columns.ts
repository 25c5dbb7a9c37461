// Decides what each column holds, from all of its cells.
import type { QueryCell, TableColumn } from '../../contract/queries';
import { counted, listed, quote, shorten } from '../../text/wording';
import { isIdentifier, isMissing, readAmount, type DecimalMark } from './amounts';
import { textOf, type GridCell } from './grid';

export interface Column extends TableColumn {
  values: QueryCell[];
  /** Its numbers are counts or years, not money, so SQLite may hold them as integers. */
  isWhole: boolean;
  notes: string[];
}

/** A column's cells as numbers, before it is known whether 1.234 is about one or about a thousand. */
interface Survey {
  values: QueryCell[];
  /** The cells that depend on that, by row, with their value if the decimal mark is a comma. */
  open: Map<number, number>;
  /** Cells that show a decimal comma, less those that show a decimal point. */
  commaLead: number;
  hasMark: boolean;
  units: Set<string>;
  texts: string[];
}

const SAMPLE_CELLS = 1000;

/** A look at cells from all along a long column spares reading the rest of it as numbers. */
function isPlainlyText(body: GridCell[][], column: number): boolean {
  const step = Math.floor(body.length / SAMPLE_CELLS);
  const sample = Array.from({ length: SAMPLE_CELLS }, (_, index) => body[index * step]?.[column] ?? '');
  return step > 0 && sample.every((cell) => cell !== '' && !isMissing(textOf(cell)) && !readAmount(cell));
}

/** Null for a column of text. */
function surveyOf(cells: GridCell[]): Survey | null {
  const survey: Survey = { values: [], open: new Map(), commaLead: 0, hasMark: false, units: new Set(), texts: [] };
  let numbers = 0;
  for (const cell of cells) {
    const text = textOf(cell);
    if (isIdentifier(text)) return null;
    const amount = text ? readAmount(cell) : null;
    if (!amount) {
      const isText = text !== '' && !isMissing(text);
      survey.values.push(isText ? text : null);
      if (isText) survey.texts.push(text);
      if (survey.texts.length > cells.length / 2) return null;
      continue;
    }
    numbers++;
    if (amount.withComma !== undefined) survey.open.set(survey.values.length, amount.withComma);
    if (amount.mark) survey.commaLead += amount.mark === ',' ? 1 : -1;
    if (amount.unit) survey.units.add(amount.unit);
    survey.hasMark ||= amount.mark !== undefined;
    survey.values.push(amount.value);
  }
  return numbers && numbers >= survey.texts.length ? survey : null;
}

function markBy(commaLead: number): DecimalMark | null {
  if (!commaLead) return null;
  return commaLead > 0 ? ',' : '.';
}

function notesOn(name: string, { texts, units }: Survey): string[] {
  const notes: string[] = [];
  if (texts.length) {
    const example = quote(shorten(texts[0]!, 40));
    notes.push(
      `${quote(name)} has ${counted(texts.length, 'cell')} of text, such as ${example}. Sums and averages skip text; ` +
        "for max or >, leave it out with typeof(…) <> 'text'.",
    );
  }
  if (units.size > 1) notes.push(`${quote(name)} mixes ${listed([...units])}, and its numbers do not say which.`);
  return notes;
}

const LOCAL_DATE = /^\d\d?(?:[./-]\d\d?[./-]|[ -]\p{L}{3,9}\.?[ -])(?:\d\d){1,2}\b|^\d{4}\/\d\d?\/\d/u;

/** Whether 01/02/2024 is in January is not ours to guess, but a query that compares such dates goes wrong quietly. */
function notesOnDates(name: string, values: (string | null)[]): string[] {
  const first = values.find(Boolean);
  if (!first || !LOCAL_DATE.test(first)) return [];
  return [`${quote(name)} holds text such as ${quote(first, 40)}. It does not sort or compare as a date: use substr.`];
}

/**
 * A column's own cells decide its decimal mark, or else the other columns'. Failing that, a file with semicolons has
 * decimal commas, since that is why a spreadsheet writes semicolons.
 */
export function readColumns(names: string[], body: GridCell[][], separator?: string): Column[] {
  const cellsOf = (column: number) => body.map((row) => row[column] ?? '');
  const surveys = names.map((_, column) => (isPlainlyText(body, column) ? null : surveyOf(cellsOf(column))));
  const fileMark = markBy(surveys.reduce((lead, survey) => lead + (survey?.commaLead ?? 0), 0));

  return names.map((name, column): Column => {
    const survey = surveys[column];
    if (!survey) {
      const values = body.map((row) => textOf(row[column]) || null);
      return { name, type: 'text', values, isWhole: false, notes: notesOnDates(name, values) };
    }
    const { values, open, units, hasMark } = survey;
    const shownMark = markBy(survey.commaLead) ?? fileMark;
    if ((shownMark ?? (separator === ';' ? ',' : '.')) === ',') open.forEach((value, row) => (values[row] = value));
    const notes = notesOn(name, survey);
    const [row] = open.keys();
    if (!shownMark && row !== undefined) {
      const written = textOf(body[row]![column]);
      notes.push(`The file does not show its decimal mark. In ${quote(name)}, ${written} was read as ${values[row]}.`);
    }
    const isWhole =
      !hasMark && !units.size && values.every((value) => typeof value !== 'number' || Number.isSafeInteger(value));
    const [unit] = units;
    return { name, type: 'number', ...(units.size === 1 && { unit }), values, isWhole, notes };
  });
}
