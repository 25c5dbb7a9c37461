// Which of a table's lines make one row, because a cell's text wraps.
import type { PlacedCell, PlacedLine } from './columns';
import { isFigure, least, most } from './lines';
import { cutWhere } from './words';

/** Whether cells that were drawn one after the other, never going back to the left, can be one row. */
function canBeRow(cells: PlacedCell[], all: PlacedCell[]): boolean {
  const columns = cutWhere(cells, (one, next) => one.column !== next.column);
  if (columns.some((column) => column.filter(({ text }) => isFigure(text)).length > 1)) return false;
  // So are the cells of a table that is drawn column by column, but those are most of it, and alike in number.
  const isGrid = columns.every(({ length }) => length > 1 && length === columns[0]!.length);
  return !(isGrid && cells.length * 2 > all.length);
}

/** Most programs draw a row cell by cell, each with all its lines. Gives each cell the others of its row. */
function drawnRows(lines: PlacedLine[]): Map<PlacedCell, PlacedCell[]> {
  const all = lines.flatMap(({ cells }) => cells).sort((a, b) => a.first - b.first);
  const groups = cutWhere(all, (one, next) => next.column < one.column);
  const ys = new Map(lines.flatMap(({ cells, y }) => cells.map((cell) => [cell, y] as const)));
  const steps = all.slice(1).map((next, at) => ({ one: all[at]!, next }));
  // A row's cell is drawn downwards, and so are the rows. Any other order says nothing.
  if (steps.some(({ one, next }) => next.column <= one.column && ys.get(next)! < ys.get(one)!)) return new Map();
  const rows = groups.filter((group) => canBeRow(group, all));
  return new Map(rows.flatMap((row) => row.map((cell) => [cell, row] as const)));
}

const readsOn = (above: string, below: string) =>
  !above.endsWith(':') && (/^\p{Ll}/u.test(below) || /(?:[,&]|\s(?:and|or|of|to|for|from|in|by|the))$/.test(above));

/** One of the lines has just one cell, whose words go on from the line above or into the line below. */
function wraps(row: PlacedLine[], line: PlacedLine): boolean {
  const above = row.flatMap(({ cells }) => cells);
  const cell = line.cells[0]!;
  const before = above.findLast(({ column }) => column === cell.column);
  if (!before || isFigure(before.text) || isFigure(cell.text)) return false;
  if (line.cells.length > 1)
    return above.every(({ column }) => column === cell.column) && readsOn(before.text, cell.text);
  return readsOn(before.text, cell.text) || (cell.column > 0 && cell.first === before.last + 1);
}

export function rowsOf(lines: PlacedLine[]): PlacedCell[][] {
  const drawn = drawnRows(lines);

  function continues(row: PlacedLine[], line: PlacedLine): boolean {
    const drop = (line.y - row.at(-1)!.y) / line.size;
    const above = row.flatMap(({ cells }) => cells);
    const group = drawn.get(line.cells[0]!);
    const isDrawnAsOne = group && [...above.slice(-1), ...line.cells].every((cell) => drawn.get(cell) === group);
    const isInterleaved = least(line.cells.map(({ first }) => first)) < most(above.map(({ first }) => first));
    if (isDrawnAsOne && isInterleaved) return true;
    // Figures that are centred beside a label of two lines stand between those.
    const isFree = ({ column }: PlacedCell) => row.at(-1)!.cells.every((cell) => cell.column !== column);
    if (drop < 0.8 && line.cells.every(isFree)) return true;
    return drop < 1.6 && wraps(row, line);
  }

  const rows: PlacedLine[][] = [];
  for (const line of lines) {
    const row = rows.at(-1);
    if (row && continues(row, line)) row.push(line);
    else rows.push([line]);
  }
  return rows.map((row) => row.flatMap(({ cells }) => cells));
}
