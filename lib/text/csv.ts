import { parse } from 'csv-parse/browser/esm/sync';

export interface CsvRow {
  cells: string[];
  /** As a spreadsheet numbers it. */
  row: number;
  /** The line of the text that it ends on. */
  line: number;
}

export const SEPARATORS = [',', ';', '\t', '|'];

/** The rows that hold something. Throws an error with `lines` and `records` where quotes do not match. */
export function readCsv(text: string, separator: string, { lenient = false, trimEnds = false } = {}): CsvRow[] {
  const rows: CsvRow[] = [];
  parse(text, {
    delimiter: separator,
    record_delimiter: ['\r\n', '\n', '\r'],
    bom: true,
    relax_column_count: true,
    relax_quotes: lenient,
    ltrim: true,
    rtrim: trimEnds,
    on_record(cells: string[], { records, lines }) {
      if (cells.some((cell) => cell.trim())) rows.push({ cells, row: records, line: lines });
      return null;
    },
  });
  return rows;
}

/** A column's name without regard to case, spacing, hyphens and underscores. */
export const columnKey = (name: string): string =>
  name
    .normalize('NFC')
    .trim()
    .toLowerCase()
    .replace(/[\s_-]+/g, '_');
