// A table's rows, each in words with its headers.
import type { Grid, GridCell } from '../../text/tables/grid';
import { headersOver } from '../../text/tables/headers';
import { headerLength } from '../../text/tables/table';
import type { Unit } from './unit';
import { spelledOut } from './words';

const spanOfRow = (row: GridCell[]) => ({ start: row[0]!.start, end: row.at(-1)!.end });

export function* tableUnits(grid: Grid): Generator<Unit> {
  const header = grid.rows.slice(0, headerLength(grid));
  const body = grid.rows.slice(header.length);
  const columns = [...new Set(body.flatMap((row) => row.map(({ column }) => column)))].sort((a, b) => a - b);
  const headers = headersOver(
    header,
    columns.filter((column) => column > 0),
  );
  for (const row of header) yield { ...spanOfRow(row), words: `${row.map(({ text }) => text).join(', ')}.` };

  let section = '';
  for (const row of body) {
    const label = row[0]!.column === 0 ? row[0]!.text : '';
    const facts = row.slice(label ? 1 : 0).map(({ column, text }) => {
      const name = headers.get(column)!.join(' ');
      return name ? `${name.includes('_') ? spelledOut(name) : name} is ${text}` : text;
    });
    if (!facts.length) section = label.endsWith(':') ? `${label} ` : '';
    yield { ...spanOfRow(row), words: facts.length ? `${section}${label && `${label}: `}${facts.join('; ')}.` : label };
  }
}
