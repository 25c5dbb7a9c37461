// A file's cells before anything is known of its header or its columns.

/** A workbook's number, with the text that shows it. */
export interface StoredNumber {
  value: number;
  text: string;
}

/** Text is trimmed, and an empty cell is ''. */
export type GridCell = string | StoredNumber;

export interface Grid {
  name: string;
  /** An empty row has no cells. */
  rows: GridCell[][];
  /** Of a text file. A sheet has none. */
  separator?: string;
  isHidden?: boolean;
}

export const textOf = (cell: GridCell | undefined = ''): string => (typeof cell === 'string' ? cell : cell.text);

export const filledIn = (row: GridCell[]): string[] => row.map((cell) => textOf(cell)).filter(Boolean);

/** The most frequent of these, and the largest if several are. */
export function commonest(counts: number[]): number | undefined {
  const times = new Map<number, number>();
  for (const count of counts) times.set(count, (times.get(count) ?? 0) + 1);
  return [...times].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0]?.[0];
}
