// Which of a page's lines make a table.
import { isFigure, least, most, overlaps, type Cell, type Line } from './lines';

export type Block = { lines: Line[]; isTable: boolean };

/** In ems. So wide a gap is no space, even on a line that stands alone. */
const WIDE_GAP = 2;

const isRow = ({ cells }: Line) => cells.length > 1;
const isAmount = ({ text }: Cell) => isFigure(text) && !/^(?:FY ?|[QH]\d ?)?(?:19|20)\d\d\D{0,4}$|^[QH]\d$/.test(text);
const drop = (one: Line, next: Line) => (next.y - one.y) / Math.max(one.size, next.size);

/** Years and quarters head columns, so a line of those has none. */
export const hasAmounts = ({ cells }: Line) => cells.slice(1).some(isAmount);

/** A sentence runs from under a row's first cell into its last, or through its second. A label or a header does not. */
function crosses({ cells: [cell] }: Line, { cells }: Line): boolean {
  return cell!.left < cells[0]!.right && cell!.right > Math.min(cells[1]!.right, cells.at(-1)!.left);
}

const cellsUnder = (cell: Cell, { cells }: Line) => cells.filter((other) => overlaps(cell, other));

/** Whether the lone cells between two rows are prose, and no heading of the rows below or wrapped cell of that above. */
function isProseBetween(above: Line, between: Line[], below: Line): boolean {
  const lone = between.filter(({ cells: [cell] }) => {
    return cell!.left < above.cells[0]!.right && cell!.first > most(above.cells.map(({ first }) => first));
  });
  if (lone.length > 4 || lone.some(({ cells }) => /(?: \S+){5}[.?!]$/.test(cells[0]!.text))) return true;
  const goesOn = hasAmounts(below) && below.cells.slice(1).every((cell) => cellsUnder(cell, above).length === 1);
  return !goesOn && between.some((line) => crosses(line, above));
}

/** Whether a row is of another table than the row of amounts above it. `isSetOff`: more space is left than usual. */
function startsAnew(above: Line, row: Line, isSetOff: boolean): boolean {
  const straddles = (one: Line, other: Line) =>
    one.cells.some((cell) => cellsUnder(cell, other).filter(isAmount).length > 1);
  if (hasAmounts(row)) return hasAmounts(above) && (straddles(above, row) || straddles(row, above));
  const isAligned =
    row.cells.length === above.cells.length && row.cells.every((cell, at) => overlaps(cell, above.cells[at]!));
  return isSetOff && (!isAligned || row.cells.slice(1).every(({ text }) => isFigure(text)));
}

/** The index of the last row of the table whose first row is at `start`. */
function lastRow(lines: Line[], start: number): number {
  let last = start;
  let seenAmounts = hasAmounts(lines[start]!);
  let pitch = Infinity;
  for (let at = start + 1; at < lines.length; at++) {
    const line = lines[at]!;
    const above = lines[last]!;
    if (drop(lines[at - 1]!, line) > 5) break;
    if (!isRow(line)) continue;
    if (isProseBetween(above, lines.slice(last + 1, at), line)) break;
    if (seenAmounts && startsAnew(above, line, drop(above, line) > Math.max(2, pitch * 1.5))) break;
    seenAmounts ||= hasAmounts(line);
    pitch = drop(lines[at - 1]!, line);
    last = at;
  }
  return last;
}

const gapsOf = ({ cells }: Line) => cells.slice(1).map((cell, at) => ({ left: cells[at]!.right, right: cell.left }));

/** Stray gaps in prose are narrow, and do not stand under each other. */
function haveColumns(rows: Line[]): boolean {
  return rows.slice(1).some((row, at) => {
    const above = gapsOf(rows[at]!);
    return gapsOf(row).some((gap) => above.some((other) => overlaps(gap, other)));
  });
}

/** Whether a lone cell just above or below a table is of it: a header over the figures, or a line of a wrapped cell. */
function belongs(line: Line, neighbour: Line, rows: Line[]): boolean {
  const cell = line.cells[0]!;
  const isAbove = line.y < neighbour.y;
  const row = isAbove ? rows[0]! : rows.at(-1)!;
  const distance = Math.abs(drop(line, neighbour));
  if (isRow(line) || distance > 2.2 || crosses(line, row)) return false;
  if (distance < 0.8) return true;
  const labelsEnd = least(rows.map(({ cells }) => cells[0]!.right));
  const labelsReach = most(rows.filter(({ cells }) => cells[0]!.left < labelsEnd).map(({ cells }) => cells[0]!.right));
  if (cell.left > labelsReach) return isAbove || distance < 1.5;
  return distance < 1.5 && /^\p{Ll}/u.test((isAbove ? neighbour : line).cells[0]!.text);
}

export function blocksOf(lines: Line[]): Block[] {
  const blocks: Block[] = [];
  let done = 0;
  for (let at = 0; at < lines.length; at++) {
    if (!isRow(lines[at]!)) continue;
    let end = lastRow(lines, at);
    const rows = lines.slice(at, end + 1).filter(isRow);
    const isLoneRow =
      rows.length === 1 && gapsOf(rows[0]!).some((gap) => gap.right - gap.left > WIDE_GAP * rows[0]!.size);
    if (isLoneRow || haveColumns(rows)) {
      let start = at;
      while (start > done && belongs(lines[start - 1]!, lines[start]!, rows)) start--;
      while (end + 1 < lines.length && belongs(lines[end + 1]!, lines[end]!, rows)) end++;
      blocks.push(
        { lines: lines.slice(done, start), isTable: false },
        { lines: lines.slice(start, end + 1), isTable: true },
      );
      done = end + 1;
    }
    at = end;
  }
  blocks.push({ lines: lines.slice(done), isTable: false });
  return blocks.filter((block) => block.lines.length);
}
