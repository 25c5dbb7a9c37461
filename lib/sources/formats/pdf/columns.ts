// Which column each cell of a table is in.
import { hasAmounts } from './blocks';
import { overlaps, type Cell, type Extent, type Line } from './lines';

export type PlacedCell = Cell & { column: number };
export type PlacedLine = Omit<Line, 'cells'> & { cells: PlacedCell[] };

type Column = Extent & { lines: Set<Line> };

const middleOf = ({ left, right }: Extent) => (left + right) / 2;
const distanceBetween = (one: Extent, other: Extent) => Math.max(one.left - other.right, other.left - one.right);

function widen(column: Column, by: Extent, line: Line) {
  column.left = Math.min(column.left, by.left);
  column.right = Math.max(column.right, by.right);
  column.lines.add(line);
}

/** The fullest lines come first, so that a cell which spans columns finds them there, and widens none. */
function columnsOf(lines: Line[]): Column[] {
  const columns: Column[] = [];
  for (const line of lines.toSorted((a, b) => b.cells.length - a.cells.length)) {
    for (const { left, right } of line.cells) {
      const under = columns.filter((column) => overlaps(column, { left, right }));
      const [only] = under;
      if (!only) columns.push({ left, right, lines: new Set([line]) });
      else if (under.length === 1) widen(only, { left, right }, line);
    }
  }
  return columns.sort((a, b) => a.left - b.left);
}

/** A header at the left of its column may miss the short figures at the right. It then seems a column of its own. */
function withStraysJoined(columns: Column[], header: Line): Column[] {
  const result = [...columns];
  for (const stray of columns.filter(({ lines }) => lines.size === 1 && lines.has(header))) {
    const at = result.indexOf(stray);
    // The column of labels often has no header, so it is the last resort.
    const mayGoLeft = at > 1 || (result[at + 1]?.lines.has(header) ?? true);
    const [home] = [result[at + 1], mayGoLeft ? result[at - 1] : undefined]
      .filter((column) => column !== undefined)
      .filter(({ lines }) => !lines.has(header))
      .sort((a, b) => distanceBetween(a, stray) - distanceBetween(b, stray));
    if (!home) continue;
    widen(home, stray, header);
    result.splice(at, 1);
  }
  return result;
}

function nearest(extents: Extent[], distanceTo: (extent: Extent) => number): number {
  const distances = extents.map(distanceTo);
  return distances.reduce((best, distance, at) => (distance < distances[best]! ? at : best), 0);
}

function columnUnder(cell: Cell, columns: Column[]): number {
  const first = columns.findIndex((column) => overlaps(column, cell));
  return first >= 0 ? first : nearest(columns, (column) => distanceBetween(column, cell));
}

/** A header is centred over the columns that it spans, and is often too short to reach the first of them. */
function firstSpanned(cell: Cell, line: Line, columns: Column[]): number {
  const under = columnUnder(cell, columns);
  const own = columns[under]!;
  const isAt = (edge: keyof Extent) => Math.abs(own[edge] - cell[edge]) < line.size * 0.1;
  const isFlush = isAt('left') !== isAt('right');
  if (isFlush || (under === 0 && cell.left < middleOf(own))) return under;
  const ownerOf = (column: Column) =>
    line.cells[nearest(line.cells, (one) => Math.abs(middleOf(one) - middleOf(column)))];
  const free = columns.filter((column, at) => at > 0 && ownerOf(column) === cell);
  for (const first of free) {
    const gutter = first.left - columns[columns.indexOf(first) - 1]!.right;
    // Figures stand at the right of their columns, which may therefore begin anywhere in the gap before them.
    const isCentred = (last: Column) => {
      const offset = middleOf({ left: first.left, right: last.right }) - middleOf(cell);
      const slack = Math.min(gutter, (last.left - first.right) / (columns.indexOf(last) - columns.indexOf(first))) / 2;
      return offset > -line.size && offset < slack + line.size / 2;
    };
    if (first.left < cell.right && free.some((last) => last.left > first.left && isCentred(last)))
      return columns.indexOf(first);
  }
  return under;
}

export function placeInColumns(lines: Line[]): PlacedLine[] {
  const bodyStart = lines.findIndex(hasAmounts);
  const head = lines.slice(0, bodyStart < 0 ? 2 : bodyStart + Number(bodyStart === 0));
  const header = head.reduce((fullest, line) => (line.cells.length > fullest.cells.length ? line : fullest));
  const upper = new Set(head.slice(0, head.indexOf(header)));
  const columns = withStraysJoined(columnsOf(lines.filter((line) => !upper.has(line))), header);
  return lines.map((line) => {
    const maySpan = upper.has(line) || (line === header && !hasAmounts(line) && line.cells.length < columns.length - 1);
    const columnOf = (cell: Cell) => (maySpan ? firstSpanned(cell, line, columns) : columnUnder(cell, columns));
    return { ...line, cells: line.cells.map((cell) => ({ ...cell, column: columnOf(cell) })) };
  });
}
