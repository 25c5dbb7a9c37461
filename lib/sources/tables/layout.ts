// Finds a grid's header and its rows among the titles, notes and empty rows that people put around them.
import { sqlName } from '../../text/sql';
import { grouped, quote, shorten } from '../../text/wording';
import { Unreadable } from '../formats/extracted';
import { isUnit, readAmount } from './amounts';
import { commonest, filledIn, textOf, type Grid, type GridCell } from './grid';

type Row = GridCell[];

export interface Layout {
  /** Null if the first row is already one of data. */
  header: Row | null;
  body: Row[];
  /** The lines above the header and below the body, and the units that stand under the header. */
  around: string[];
}

const SAMPLE_ROWS = 200;
const LONGEST_PREAMBLE = 12;

const isYear = (value: number) => Number.isInteger(value) && value >= 1900 && value <= 2100;
const numbersIn = (row: Row) => row.flatMap((cell) => readAmount(cell)?.value ?? []);
const countOf = (row: Row) => filledIn(row).length;

/** Years, or a run such as 1, 2, 3, may head columns. Other numbers are data. */
function holdsData(row: Row): boolean {
  const numbers = numbersIn(row);
  const isRun = numbers.length > 2 && numbers.every((value, index) => value === numbers[0]! + index);
  return !isRun && !numbers.every(isYear);
}

/** How many cells a row of the table fills. */
function usualCount(rows: Row[]): number {
  const counts = rows.map(countOf).filter(Boolean);
  return commonest(counts.filter((count) => count > 1)) ?? 1;
}

/** A comment, or a line such as `Account:,1234`. */
const isRemark = (row: Row) => /^#\s*\S/.test(textOf(row[0])) || (countOf(row) === 2 && textOf(row[0]).endsWith(':'));

function headerIndex(rows: Row[]): number {
  const usual = usualCount(rows);
  // The corner above a column of labels is often empty.
  const isFull = (row: Row) => countOf(row) >= usual || (usual > 2 && !row[0] && countOf(row) === usual - 1);
  const isLastRemark = (index: number) => holdsData(rows[index + 1] ?? []) && !isRemark(rows[index + 1]!);
  const first = rows.findIndex((row, index) => isFull(row) && (!isRemark(row) || isLastRemark(index)));
  if (first < 0) return rows.findIndex((row) => row.length);

  if (holdsData(rows[first]!)) {
    // A header that leaves columns unnamed.
    const above = rows[first - 1] ?? [];
    const isHeader = countOf(above) > 1 || (countOf(above) === 1 && usual === 2 && !above[0]);
    return isHeader && !holdsData(above) && !isRemark(above) ? first - 1 : first;
  }
  // Lines of a title may be as wide as a narrow table. Then its header is the last line before the numbers begin.
  const data = rows.findIndex((row, index) => index > first && numbersIn(row).length);
  const last = data - 1;
  const isSetApart = last > first && last <= LONGEST_PREAMBLE && !rows[last - 1]!.length && isFull(rows[last]!);
  return isSetApart && usual <= 2 && !numbersIn(rows[first]!).length ? last : first;
}

/** Where the notes below the table begin: lines of one cell, after an empty row or worded as a sentence. */
function footerIndex(rows: Row[], start: number, width: number): number {
  let footer = rows.length;
  for (let index = rows.length - 1; width > 1 && index >= start && countOf(rows[index]!) <= 1; index--) {
    const [text = ''] = filledIn(rows[index]!);
    if (!text || /^[#*(]|: |\S+ \S+ \S+ \S/.test(text)) footer = index;
    else if (readAmount(text)) break;
  }
  return footer;
}

/** The row at `index` if it holds only units, each over a number. */
function unitsIn(rows: Row[], index: number): string[] {
  const texts = (rows[index] ?? []).map((cell) => textOf(cell));
  const fits = (text: string, column: number) => !text || (isUnit(text) && readAmount(rows[index + 1]?.[column] ?? ''));
  return texts.every(fits) ? texts : [];
}

/** In a text file, a row that is too long has a separator inside a cell, and all after it stands in a wrong column. */
function refuseLongRows({ rows }: Grid, start: number, width: number): void {
  const index = rows.findIndex((row, at) => at >= start && row.length > width && row.slice(width).some(Boolean));
  if (index < 0) return;
  const shown = quote(shorten(filledIn(rows[index]!).join(' | '), 80));
  throw new Unreadable(
    `has more cells in row ${grouped(index + 1)} (${shown}) than the ${width} of its header. ` +
      'Put quotation marks around a cell that holds the separator.',
  );
}

/** Null for an empty grid. */
export function layoutOf(grid: Grid): Layout | null {
  const { rows } = grid;
  const top = rows.findIndex((row) => row.length);
  if (top < 0) return null;
  const first = top + headerIndex(rows.slice(top, top + SAMPLE_ROWS));
  const header = holdsData(rows[first]!) ? null : rows[first]!;
  const units = header ? unitsIn(rows, first + 1) : [];
  const start = first + (header ? 1 : 0) + (units.length ? 1 : 0);
  const end = footerIndex(rows, start, rows[first]!.length);
  if (header && grid.separator) refuseLongRows(grid, start, header.length);

  // Files that were joined, and reports of several pages, repeat the header.
  const isHeader = (row: Row) => header?.every((cell, column) => textOf(cell) === textOf(row[column]));
  const body = rows.slice(start, end).filter((row) => row.length && !isHeader(row));
  const around = [...rows.slice(0, first), ...rows.slice(end)].map((row) => filledIn(row).join(' ')).filter(Boolean);
  units.forEach((unit, column) => unit && around.push(`${textOf(header![column])}: ${unit}`));
  return { header, body, around };
}

/** A name for each column, none empty and no two alike. */
export function columnNames(header: Row, width: number): string[] {
  const taken = new Set<string>();
  return Array.from({ length: width }, (_, index) => {
    const written = textOf(header[index]).replace(/[\s\0]+/g, ' ');
    const base =
      written
        .replace(/\p{Cf}/gu, '')
        .normalize('NFC')
        .trim() || `column${index + 1}`;
    let name = base;
    for (let copy = 2; taken.has(sqlName(name)); copy++) name = `${base}_${copy}`;
    taken.add(sqlName(name));
    return name;
  });
}
