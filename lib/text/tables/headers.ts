// Which columns a header stands over. Text keeps no merged cells, so a header that spans several is in one of them.
import type { GridCell } from './grid';

/** The columns in as many equal groups as there are headers, if each header then stands in its own. */
function evenOwners(headers: GridCell[], columns: number[]): GridCell[] | null {
  const size = columns.length / headers.length;
  if (!Number.isInteger(size)) return null;
  const isInGroup = ({ column }: GridCell, group: number) =>
    column > (columns[group * size - 1] ?? 0) && column <= columns[(group + 1) * size - 1]!;
  return headers.every(isInGroup) ? columns.map((_, index) => headers[Math.floor(index / size)]!) : null;
}

/** Otherwise each header reaches to the right, as far as the next. */
function leftOwners(headers: GridCell[], columns: number[]): (GridCell | undefined)[] {
  let next = 0;
  return columns.map((column) => {
    while (next < headers.length && headers[next]!.column <= column) next++;
    return headers[next - 1];
  });
}

/** For each of the `columns` that hold figures, in order, its headers from top to bottom. */
export function headersOver(headerRows: GridCell[][], columns: number[]): Map<number, string[]> {
  const labels = new Map<number, string[]>(columns.map((column) => [column, []]));
  for (const row of headerRows) {
    const byColumn = new Map(row.map((cell) => [cell.column, cell]));
    const headers = row.filter(({ column }) => column > 0);
    const owners = columns.every((column) => byColumn.has(column))
      ? columns.map((column) => byColumn.get(column))
      : (evenOwners(headers, columns) ?? leftOwners(headers, columns));
    for (const [index, column] of columns.entries()) {
      const owner = owners[index];
      if (owner) labels.get(column)!.push(owner.text);
    }
  }
  return labels;
}
