import { delimitedGrid } from '../../text/tables/delimited';
import { printedGrids } from '../../text/tables/printed';
import { looksLikeJson } from '../../text/tables/tables';
import type { SourceText } from '../judgment';
import { proseUnits } from './prose-units';
import { recordUnits } from './record-units';
import { tableUnits } from './table-units';
import type { Unit } from './unit';

/** A source's units, in order. Adds the names of any fields to `keys`. */
export function* unitsOf({ text, format }: SourceText, keys: Set<string>): Generator<Unit> {
  if (format === 'csv') return yield* tableUnits(delimitedGrid(text));
  if (format === 'json' || looksLikeJson(text)) return yield* recordUnits(text, keys);
  let start = 0;
  for (const grid of printedGrids(text).filter(({ rows }) => rows.length > 1)) {
    yield* proseUnits(text, { start, end: grid.rows[0]![0]!.start });
    yield* tableUnits(grid);
    start = grid.rows.at(-1)!.at(-1)!.end;
  }
  yield* proseUnits(text, { start, end: text.length });
}
