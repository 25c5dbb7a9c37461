import type { Cell, Sheet } from '../formats/workbook';
import type { Grid, GridCell } from './grid';

function gridCell({ value, text }: Cell): GridCell {
  if (typeof value !== 'number') return text;
  return { value: text.includes('%') ? Number((value * 100).toPrecision(15)) : value, text };
}

/** Empty columns are left out, and a run of empty rows is one, so a stray cell far away costs nothing. */
export function sheetGrid({ name, isHidden, rows: stored }: Sheet): Grid {
  const places = new Map<number, number>();
  const rows: GridCell[][] = [];
  let previous = 0;
  for (const { row, cells } of stored) {
    if (row > previous + 1) rows.push([]);
    previous = row;
    const placed: GridCell[] = [];
    for (const cell of cells) {
      if (!places.has(cell.column)) places.set(cell.column, places.size);
      placed[places.get(cell.column)!] = gridCell(cell);
    }
    rows.push(placed);
  }
  const order = [...places].sort(([a], [b]) => a - b).map(([, place]) => place);
  rows.forEach((row, index) => {
    if (row.length) rows[index] = order.map((place) => row[place] ?? '');
  });
  return { name, isHidden, rows };
}
