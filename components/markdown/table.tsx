import clsx from 'clsx';
import type { ReactNode } from 'react';
import type { Piece } from '@/lib/text/markdown/layout';
import { shorten } from '@/lib/text/wording';

/** In characters of a printed table: what fits across an upright page, and what a cell's padding takes. */
const PAGE_WIDTH = 76;
const CELL_PADDING = 2;
const COLUMN_NAME_LENGTH = 40;

const childrenOf = (piece: Piece): Piece[] => ('children' in piece ? piece.children : []);

const textOf = (piece: Piece): string => (piece.type === 'text' ? piece.text : childrenOf(piece).map(textOf).join(''));

/** A column is as wide as its longest word, since a cell never breaks a word or a figure. */
function fitsOnPaper(rows: Piece[]): boolean {
  const widths: number[] = [];
  for (const row of rows) {
    for (const [column, cell] of childrenOf(row).entries()) {
      const words = textOf(cell).split(/[ \t]/);
      widths[column] = words.reduce((widest, word) => Math.max(widest, word.length), widths[column] ?? 0);
    }
  }
  return widths.reduce((sum, width) => sum + width + CELL_PADDING, 0) <= PAGE_WIDTH;
}

interface Props {
  table: Piece;
  render(pieces: Piece[]): ReactNode;
}

/** On a screen a wide table scrolls. Paper cannot, so there its rows wrap, and each cell names its column. */
export function Table({ table, render }: Props) {
  const rows = childrenOf(table).flatMap(childrenOf);
  const [header = [], ...body] = rows.map(childrenOf);
  const isWide = !fitsOnPaper(rows);
  const names = isWide ? header.map((cell) => shorten(textOf(cell), COLUMN_NAME_LENGTH)) : [];
  return (
    <div
      role="group"
      aria-label="Table"
      tabIndex={0}
      className={clsx('table-scroll overflow-x-auto', isWide && 'wide-table')}
    >
      <table>
        <thead>
          <tr>{render(header)}</tr>
        </thead>
        <tbody>
          {body.map((cells, row) => (
            <tr key={row}>
              {cells.map((cell, column) => (
                <td key={column} data-column={names[column]}>
                  {render(childrenOf(cell))}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
