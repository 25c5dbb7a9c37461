// CSV and its kin. The CSV parser gives no offsets, and a figure is found by its offset.
import { cellBetween, type Grid, type GridCell } from './grid';

const SEPARATORS = ['\t', ';', '|', ','];

/** The first that most of the leading lines hold, so that a decimal comma does not outvote a semicolon. */
export function separatorOf(text: string): string {
  const lines = text
    .slice(0, 20_000)
    .replace(/"[^"]*"/g, 'x')
    .split('\n', 20)
    .filter((line) => line.trim());
  const isCommon = (separator: string) => lines.filter((line) => line.includes(separator)).length * 2 > lines.length;
  return SEPARATORS.find(isCommon) ?? ',';
}

export function delimitedGrid(text: string): Grid {
  const separator = separatorOf(text);
  const field = new RegExp(String.raw`((?:\ufeff? ?"[^"]*(?:""[^"]*)*")?[^${separator}\n]*)([${separator}\n]|$)`, 'g');
  const rows: GridCell[][] = [];
  let row: GridCell[] = [];
  let column = 0;
  for (const { 1: content, 2: ending, index } of text.matchAll(field)) {
    const cell = cellBetween(text, index, index + content!.length, column);
    if (cell) row.push(cell);
    column++;
    if (ending === separator) continue;
    if (row.length) rows.push(row);
    row = [];
    column = 0;
  }
  return { rows, style: 'records' };
}
