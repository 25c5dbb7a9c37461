// The tables of a file, ready to be put into a database.
import type { QueriedTable } from '../../contract/queries';
import { decodeText } from '../../text/encoding';
import { grouped, shorten } from '../../text/wording';
import { containerOf } from '../formats/extract';
import { Unreadable } from '../formats/extracted';
import { readColumns, type Column } from './columns';
import { delimitedGrid } from './delimited';
import type { Grid } from './grid';
import { columnNames, layoutOf } from './layout';
import { sheetGrid } from './sheets';
import { removeTotals } from './totals';

export interface Table extends QueriedTable {
  columns: Column[];
}

export interface TableOfFile {
  name: string;
  /** Null if it is empty. */
  read(): Table | null;
}

/** SQLite's limit. */
const MOST_COLUMNS = 2000;
const MOST_NOTES = 10;
const LONGEST_TITLE = 1000;
const TEXT_EXTENSIONS = ['csv', 'tsv', 'tab', 'psv', 'txt', 'dat', ''];

function tableOf(grid: Grid): Table | null {
  const layout = layoutOf(grid);
  if (!layout) return null;
  const { header, body, around } = layout;
  const width = body.reduce((most, row) => Math.max(most, row.length), header?.length ?? 0);
  if (width > MOST_COLUMNS) throw new Unreadable(`has more than ${grouped(MOST_COLUMNS)} columns. Split it up.`);

  const columns = readColumns(columnNames(header ?? [], width), body, grid.separator).filter(
    ({ values }, index) => header?.[index] || values.some((value) => value !== null),
  );
  const notes = [
    ...(grid.isHidden ? ['The sheet is hidden.'] : []),
    ...(header ? [] : ['The first row holds numbers, so it was taken for data and not for a header.']),
    ...removeTotals(columns),
    ...columns.flatMap((column) => column.notes),
  ].slice(0, MOST_NOTES);
  const title = shorten(around.join('\n'), LONGEST_TITLE);
  return { name: grid.name, title, columns, rows: columns[0]?.values.length ?? 0, notes };
}

/** Throws an Unreadable. A sheet costs nothing until it is read. */
export async function tablesIn(bytes: Uint8Array, extension: string): Promise<TableOfFile[]> {
  const container = containerOf(bytes, extension);
  if (container === 'zip' && extension !== 'docx') {
    const { readWorkbook } = await import('../formats/workbook');
    return [...readWorkbook(bytes)].map((sheet) => ({ name: sheet.name, read: () => tableOf(sheetGrid(sheet)) }));
  }
  if (container === 'compound')
    throw new Unreadable('is in an old Office format, or locked with a password. Save it as an XLSX without one.');
  const text = container === 'none' && TEXT_EXTENSIONS.includes(extension) ? decodeText(bytes) : null;
  if (text === null) throw new Unreadable('is not a CSV, TSV or XLSX file. Open it with read_source.');
  return [{ name: 'data', read: () => tableOf(delimitedGrid(text)) }];
}

/** Without its cells. */
export const outlineOf = ({ columns, ...table }: Table): QueriedTable => ({
  ...table,
  columns: columns.map(({ name, type, unit }) => ({ name, type, ...(unit && { unit }) })),
});
