// Follows each column of a SELECT back to the file, through its subqueries, WITH clauses and unions.
// WHERE, ON, GROUP BY, HAVING, ORDER BY and LIMIT only choose rows, so their literals reach no result.
import type { QueriedTable } from '../../contract/queries';
import { sqlName } from '../../text/sql';
import { Cursor, NotFollowed } from './cursor';
import { beginsSelect, readExpression, wholeExpression, type Scope } from './expression';
import { COUNTED, oneOf, UNKNOWN, type Lineage } from './lineage';

interface Column {
  name: string | null;
  lineage: Lineage;
}

interface Relation {
  columns: Column[];
  /** Unknown rows are those of a recursion or of a function such as json_each: as many as the query likes. */
  rows: 'file' | 'literal' | 'unknown';
}

interface Source extends Relation {
  alias: string | null;
  /** The columns of its USING, which `*` gives only once. */
  shared: string[];
}

interface Context {
  tables: ReadonlyMap<string, Relation>;
  /** The sources of each SELECT around this one, the nearest first. */
  outer: Source[][];
}

const UNKNOWN_RELATION: Relation = { columns: [], rows: 'unknown' };
/** SQLite's own limit, which it does not apply to a WITH clause that goes unused. */
const MOST_COLUMNS = 2000;
const AFTER_FROM = ['where', 'group', 'having', 'window', 'order', 'limit'];
const JOIN_WORDS = ['natural', 'left', 'right', 'full', 'inner', 'outer', 'cross'];

function orElse<T>(fallback: T, follow: () => T): T {
  try {
    return follow();
  } catch (error) {
    if (error instanceof NotFollowed) return fallback;
    throw error;
  }
}

function rowsOf(relations: Relation[]): Relation['rows'] {
  if (relations.some(({ rows }) => rows === 'unknown')) return 'unknown';
  return relations.some(({ rows }) => rows === 'file') ? 'file' : 'literal';
}

const namesIn = (group: Cursor) => group.split(',').map((item) => item.name());

function readSource(cursor: Cursor, context: Context): Source {
  const group = cursor.takeGroup();
  const name = group ? null : cursor.name();
  if (group && !beginsSelect(group)) throw new NotFollowed();
  const named = cursor.takeGroup() ? undefined : context.tables.get(name ?? '');
  const relation = group ? readSelect(group, context) : (named ?? UNKNOWN_RELATION);

  const naming = cursor.until('on', 'using', ...JOIN_WORDS);
  naming.take('as');
  const alias = naming.isDone ? name : naming.name();
  naming.expectEnd();
  return { ...relation, alias, shared: cursor.take('using') ? namesIn(cursor.group()) : [] };
}

function scopeOf(sources: Source[], context: Context): Scope {
  const levels = [sources, ...context.outer];
  return {
    hasFileRows: rowsOf(sources) === 'file',
    subquery: (select) => readSelect(select, { ...context, outer: levels }).columns[0]?.lineage ?? UNKNOWN,
    column(name, table) {
      for (const level of levels) {
        const candidates = level.filter(({ alias }) => table === undefined || alias === table);
        const found = candidates.flatMap(({ columns }) => columns.filter((column) => column.name === name));
        if (found.length) return found.length > 1 ? oneOf(found.map(({ lineage }) => lineage)) : found[0]!.lineage;
        if (rowsOf(candidates) === 'unknown') break;
      }
      return UNKNOWN;
    },
  };
}

function readStar(item: Cursor, sources: Source[], scope: Scope): Column[] {
  const table = item.sees('*') ? null : item.name();
  const starred = sources.filter(({ alias }) => table === null || alias === table);
  if (starred.some(({ columns }) => !columns.length)) throw new NotFollowed();
  const isShared = (name: string | null) => sources.some(({ shared }) => shared.includes(name ?? ''));
  return starred
    .flatMap(({ columns, shared }) => columns.filter(({ name }) => table !== null || !shared.includes(name ?? '')))
    .map((column) => (isShared(column.name) ? { ...column, lineage: scope.column(column.name!) } : column));
}

function readColumn(item: Cursor, scope: Scope): Column {
  let name = item.bareName();
  const lineage = readExpression(item, scope);
  item.take('as');
  if (!item.isDone) name = item.name();
  item.expectEnd();
  return { name, lineage };
}

function readValues(cursor: Cursor, context: Context): Relation {
  const scope = scopeOf([], context);
  const readRow = (row: Cursor): Relation => ({
    rows: 'literal',
    columns: row
      .split(',')
      .map((item, index) => ({ name: `column${index + 1}`, lineage: wholeExpression(item, scope) })),
  });
  return stacked(cursor.split(',').map((row) => readRow(row.group())));
}

/** One SELECT of a union. */
function readArm(cursor: Cursor, context: Context): Relation {
  cursor.take('all');
  if (cursor.take('values')) return readValues(cursor, context);
  cursor.expect('select');
  cursor.take('distinct', 'all');
  const items = cursor.until('from', ...AFTER_FROM).split(',');
  const joins = cursor.take('from') ? cursor.until(...AFTER_FROM).split(',', 'join') : [];
  const isNatural = joins.some((join) => join.holds('natural'));
  const sources = joins.map((join) => readSource(join, context));
  const scope = scopeOf(sources, context);
  const columns = items.flatMap((item) => {
    if (!item.endsWith('*')) return [orElse({ name: null, lineage: UNKNOWN }, () => readColumn(item, scope))];
    if (isNatural) throw new NotFollowed();
    return readStar(item, sources, scope);
  });
  if (columns.length > MOST_COLUMNS) throw new NotFollowed();
  return { columns, rows: rowsOf(sources) };
}

function stacked(relations: Relation[]): Relation {
  const [first, ...others] = relations;
  if (!first || !others.length) return first ?? UNKNOWN_RELATION;
  const columns = first.columns.map(({ name }, index) => ({
    name,
    lineage: oneOf(relations.map((relation) => relation.columns[index]?.lineage ?? UNKNOWN)),
  }));
  return { columns, rows: rowsOf(relations) };
}

function readWith(cursor: Cursor, context: Context): Context {
  cursor.take('recursive');
  const definitions = cursor.split(',').map((definition) => ({ name: definition.name(), definition }));
  const tables = new Map(context.tables);
  // Each may refer to itself or to a later one, and hides a table of its name from then on.
  for (const { name } of definitions) tables.set(name, UNKNOWN_RELATION);
  for (const { name, definition } of definitions) {
    const list = definition.takeGroup();
    const names = list ? namesIn(list) : [];
    definition.expect('as');
    definition.take('not');
    definition.take('materialized');
    const { columns, rows } = readSelect(definition.group(), { ...context, tables });
    tables.set(name, { rows, columns: columns.map((column, at) => ({ ...column, name: names[at] ?? column.name })) });
  }
  return { ...context, tables };
}

function readSelect(cursor: Cursor, around: Context): Relation {
  return orElse(UNKNOWN_RELATION, () => {
    const context = cursor.take('with') ? readWith(cursor.until('select', 'values'), around) : around;
    return stacked(cursor.split('union', 'intersect', 'except').map((arm) => readArm(arm, context)));
  });
}

const relationOf = ({ columns }: QueriedTable): Relation => ({
  rows: 'file',
  columns: columns.map((column) => ({ name: sqlName(column.name), lineage: { ...COUNTED, columns: [column] } })),
});

/** The lineage of each of the `count` columns that a query gave. */
export function lineagesOf(sql: string, fileTables: QueriedTable[], count: number): Lineage[] {
  const tables = new Map(fileTables.map((table) => [sqlName(table.name), relationOf(table)]));
  const { columns } = orElse(UNKNOWN_RELATION, () => readSelect(Cursor.over(sql), { tables, outer: [] }));
  return Array.from({ length: count }, (_, index) => (columns.length === count ? columns[index]!.lineage : UNKNOWN));
}
