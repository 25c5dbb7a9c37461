import { LIMITS } from '../../contract/limits';
import type { Place } from '../../text/places';
import { tooLargeUnpacked } from './archive';
import type { Extracted } from './extracted';
import { readWorkbook, type Row } from './workbook';

/** A longer run of empty cells is cut to this, so that a value in the last column does not cost 16,383 tabs. */
const MOST_TABS = 256;

/** A row's line, and where in it the tabs no longer tell the column. */
function lineOf({ cells }: Row) {
  const jumps: { offset: number; column: number }[] = [];
  const pieces: string[] = [];
  let length = 0;
  let lastColumn = 1;
  for (const { column, text } of cells) {
    const tabs = Math.min(column - lastColumn, MOST_TABS);
    if (lastColumn + tabs < column) jumps.push({ offset: length + tabs, column });
    pieces.push('\t'.repeat(tabs), text);
    length += tabs + text.length;
    lastColumn = column;
  }
  pieces.push('\n');
  return { line: pieces.join(''), jumps };
}

/** A line for each row that holds something, with tabs between its cells. Formulas give their saved results. */
export function readXlsx(bytes: Uint8Array): Extracted {
  const lines: string[] = [];
  const places: Place[] = [];
  let length = 0;
  for (const { name, isHidden, rows } of readWorkbook(bytes)) {
    const sheet = { sheet: name, ...(isHidden && { hidden: true }) };
    let nextRow: number | null = null;
    for (const row of rows) {
      const { line, jumps } = lineOf(row);
      if (row.row !== nextRow) places.push({ offset: length, ...sheet, line: row.row, column: 1 });
      for (const { offset, column } of jumps) places.push({ offset: length + offset, ...sheet, line: row.row, column });
      lines.push(line);
      length += line.length;
      nextRow = row.row + 1;
      // Any number of cells can refer to one long string.
      if (length > LIMITS.unpackedBytes) throw tooLargeUnpacked();
    }
  }
  return { text: lines.join(''), places, pagesWithoutText: [] };
}
