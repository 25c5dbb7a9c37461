// A grid read as a person reads it: headers on top, a label for each row, and figures where the two meet.
import type { Span } from '../span';
import { isAmount, isNumber, isPlaceholder, isYear, type Grid, type GridCell } from './grid';
import { headersOver } from './headers';

export interface Table extends Span {
  style: Grid['style'];
  /** What stands above the rows' labels, or across the table: a title, or "(in millions)". */
  captions: string[];
  rows: Row[];
  columns: Column[];
}

export interface Row {
  labels: string[];
  /** The label of the last row above that has no figures, such as "Operating expenses:". */
  section: string;
  cells: Cell[];
}

export interface Column {
  labels: string[];
  cells: Cell[];
}

/** A cell that holds one figure. */
export interface Cell extends Span {
  text: string;
  table: Table;
  row: Row;
  column: Column;
}

const MOST_HEADER_ROWS = 6;
const LONGEST_LABEL = 200;
const NAMES_A_ROW = /\b(?:year|fy|date|period|jahr|année|año|id|no|nr)\b|_(?:year|id)\b|^#$/i;

const values = (row: GridCell[]) => row.filter(({ column }) => column > 0);
const hasFigures = (row: GridCell[]) => values(row).some(({ text }) => isAmount(text) || isPlaceholder(text));

/** A second row of headers has a unit, a note or a date in it. "Park, Approved" is a row of the table. */
const isPlainRow = (row: GridCell[]) => row.length === 2 && row.every(({ text }) => /^[\p{L} ]+$/u.test(text));

export function headerLength({ rows, style }: Grid): number {
  if (style === 'fields') return 1;
  const first = rows.findIndex((row) => hasFigures(row) || (row.length === 1 && isAmount(row[0]!.text)));
  const above = rows.slice(0, Math.min(first < 0 ? 1 : first, MOST_HEADER_ROWS));
  // A label with nothing beside it, below the headers, opens a section.
  const last = above.findLastIndex((row) => values(row).length);
  if (last < 0) return above.length;
  // Under a full header, a record without a figure is still a record.
  const full = above.findIndex((row) => row.length >= (rows[first]?.length ?? 0) && row[0]!.column === 0);
  const isRecord = (row?: GridCell[]) => row?.[0]!.column === 0 && !values(row).some(({ text }) => isYear(text));
  return full >= 0 && isRecord(rows[full + 1]) && (style === 'records' || isPlainRow(rows[full + 1]!))
    ? full + 1
    : last + 1;
}

/** Years or words over several columns, below rows of figures, begin another table. */
function beginsAgain(row: GridCell[]): boolean {
  const headers = values(row);
  if (headers.length < 2 || hasFigures(row)) return false;
  const years = headers.filter(({ text }) => /(?:19|20)\d\d/.test(text)).map(({ text }) => Number(text));
  const areCloseYears = years.length > 1 && !(Math.abs(years[0]! - years[1]!) > 1);
  return headers.length === row.length || areCloseYears;
}

function split(grid: Grid): Grid[] {
  if (grid.style !== 'printed') return [grid];
  const parts: GridCell[][][] = [[]];
  let hadFigures = false;
  for (const row of grid.rows) {
    if (hadFigures && beginsAgain(row)) {
      const title = parts.at(-1)!.findLastIndex(hasFigures) + 1;
      parts.push(parts.at(-1)!.splice(title));
      hadFigures = false;
    }
    parts.at(-1)!.push(row);
    hadFigures ||= hasFigures(row);
  }
  return parts.map((rows) => ({ ...grid, rows }));
}

/** Tells a cell that holds a figure from one that says which row this is. */
function figureTest(header: GridCell[][], style: Grid['style']): (cell: GridCell) => boolean {
  const naming = new Set(header.flat().flatMap(({ column, text }) => (NAMES_A_ROW.test(text) ? column : [])));
  return ({ column, text }) => {
    if (!isNumber(text)) return false;
    if (column === 0) return !/^\d+(?: |$)/.test(text) && !isYear(text);
    return !(naming.has(column) && (style === 'printed' ? isYear(text) : /^\d+$/.test(text)));
  };
}

function tableOf(grid: Grid): Table {
  const header = grid.rows.slice(0, headerLength(grid));
  const body = grid.rows.slice(header.length);
  const isFigure = figureTest(header, grid.style);
  const table: Table = {
    style: grid.style,
    start: grid.rows[0]![0]?.start ?? 0,
    end: grid.rows.at(-1)!.at(-1)!.end,
    captions: header.flatMap(([first]) => (first?.column === 0 ? first.text : [])),
    rows: [],
    columns: [],
  };

  const columns = new Map<number, Column>();
  let section = '';
  for (const cells of body) {
    const row: Row = { labels: [], section, cells: [] };
    for (const cell of cells) {
      if (!isFigure(cell)) {
        if (cell.text.length < LONGEST_LABEL && !isPlaceholder(cell.text)) row.labels.push(cell.text);
        continue;
      }
      const column = columns.get(cell.column) ?? { labels: [], cells: [] };
      columns.set(cell.column, column);
      const figure = { start: cell.start, end: cell.end, text: cell.text, table, row, column };
      row.cells.push(figure);
      column.cells.push(figure);
    }
    if (row.cells.length) table.rows.push(row);
    if (grid.style === 'fields') continue;
    const heading = !row.cells.length && cells.length === 1 ? (row.labels[0] ?? '') : null;
    if (heading?.startsWith('(') && !table.rows.length) table.captions.push(heading);
    else if (heading !== null) section = heading;
    else if (/^total\b/i.test(row.labels[0] ?? '')) section = '';
  }

  const indexes = [...columns.keys()].sort((a, b) => a - b);
  for (const [index, labels] of headersOver(header, indexes)) {
    // A note with exceptions is about the whole table, wherever it is printed.
    const notes = labels.filter((label) => /\bexcept\b/i.test(label) && !table.captions.includes(label));
    table.captions.push(...notes);
    columns.get(index)!.labels = labels
      .map((label) => label.replace(/\([^()]*except[^()]*\)/i, '').trim())
      .filter(Boolean);
    table.columns.push(columns.get(index)!);
  }
  return table;
}

export const tablesOf = (grid: Grid): Table[] =>
  split(grid)
    .filter(({ rows }) => rows.length)
    .map(tableOf)
    .filter(({ rows }) => rows.length);
