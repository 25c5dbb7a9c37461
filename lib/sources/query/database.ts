// A database in memory that holds a file's tables and nothing else.
import Database from 'better-sqlite3';
import { LIMITS } from '../../contract/limits';
import type { QueryCell, QueryOutput } from '../../contract/queries';
import { quotedName, sqlTokens } from '../../text/sql';
import { grouped } from '../../text/wording';
import type { Column } from '../tables/columns';
import type { Table } from '../tables/table';
import { addExactSums } from './exact-sums';

const VALUES_PER_INSERT = 500;
/** The significant digits of a binary fraction that are surely right. */
const SURE_DIGITS = 15;

export const ONLY_SELECT = 'Only one SELECT can be run, and nothing can be changed.';

function typeOf({ type, isWhole }: Column): string {
  if (type === 'text') return 'TEXT';
  return isWhole ? 'INTEGER' : 'REAL';
}

const toCents = (value: number) => Math.round(value * 100) / 100;

export class TableDatabase {
  private readonly database = new Database(':memory:');
  /** Of the fractions in the tables, and of the sums so far. */
  private largest = 0;

  constructor() {
    // Otherwise a large sort would write to the disk, where no cap holds.
    this.database.pragma('temp_store = MEMORY');
    addExactSums(this.database, (sum) => this.notice(sum));
  }

  private notice(value: QueryCell): void {
    if (typeof value === 'number') this.largest = Math.max(this.largest, Math.abs(value));
  }

  add({ name, columns, rows }: Table): void {
    const { database } = this;
    const definitions = columns.map((column) => `${quotedName(column.name)} ${typeOf(column)}`);
    database.exec(`CREATE TABLE ${quotedName(name)} (${definitions.join(', ')})`);
    const oneRow = `(${columns.map(() => '?').join()})`;
    const insertOf = (count: number) =>
      database.prepare(`INSERT INTO ${quotedName(name)} VALUES ${Array<string>(count).fill(oneRow).join()}`);
    const batch = Math.ceil(VALUES_PER_INSERT / columns.length);
    const insertBatch = insertOf(batch);
    database.transaction(() => {
      for (let start = 0; start < rows; start += batch) {
        const count = Math.min(batch, rows - start);
        const cells: QueryCell[] = [];
        for (let row = start; row < start + count; row++) for (const { values } of columns) cells.push(values[row]!);
        (count === batch ? insertBatch : insertOf(count)).run(cells);
      }
    })();
    for (const { values, isWhole } of columns) if (!isWhole) values.forEach((value) => this.notice(value));
  }

  /** Whether SQLite's program for the query opens any of the file's tables. The catalogue is on page 1. */
  opensTable(sql: string): boolean {
    const program = this.database.prepare<[], { opcode: string; p2: number }>(`EXPLAIN ${sql}`).all();
    return program.some(({ opcode, p2: page }) => opcode === 'OpenRead' && page > 1);
  }

  select(sql: string): Pick<QueryOutput, 'columns' | 'rows' | 'cut'> {
    this.database.pragma('query_only = ON');
    const statement = this.database.prepare<[], unknown[]>(sql);
    if (!statement.readonly || !statement.reader) throw new Error(ONLY_SELECT);
    const columns = statement.columns().map(({ name }) => name);
    const symbols = sqlTokens(sql).flatMap(({ type, text }) => (type === 'symbol' ? text : []));
    const onlyAdds = (symbols.includes('-') || symbols.includes('+')) && !symbols.includes('/');

    const rows: QueryCell[][] = [];
    let characters = 0;
    for (const values of statement.raw().safeIntegers().iterate()) {
      const row = values.map((value) => (typeof value === 'number' ? this.tidied(value, onlyAdds) : cellOf(value)));
      characters += JSON.stringify(row).length;
      if (characters > LIMITS.queryCharacters && !rows.length)
        throw new Error(`One row of the result is over ${grouped(LIMITS.queryCharacters)} characters. Ask for less.`);
      if (characters > LIMITS.queryCharacters || rows.length === LIMITS.queryRows) return { columns, rows, cut: true };
      rows.push(row);
    }
    return { columns, rows, cut: false };
  }

  /** Without binary noise. That of a difference follows the size of its operands: 1000000.1 - 1000000 is 0.0999…77. */
  private tidied(value: number, onlyAdds: boolean): QueryCell {
    if (!Number.isFinite(value)) return String(value);
    const noise = onlyAdds ? Math.min(this.largest * 4 * Number.EPSILON, 0.001) : 0;
    const tidy = Math.abs(toCents(value) - value) <= noise ? toCents(value) : Number(value.toPrecision(SURE_DIGITS));
    return tidy || 0; // never -0, which JSON cannot hold
  }
}

function cellOf(value: unknown): QueryCell {
  if (typeof value === 'bigint') return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  return Buffer.isBuffer(value) ? value.toString('hex') : (value as string | null);
}
