// The results of `query_table`, and which of their cells the query made up itself.
import type { Evidence } from '../contract/evidence';
import type { QueriedTable, QueryCell, QueryOutput, TableColumn } from '../contract/queries';
import { sqlTokens } from '../text/sql';
import { succeeded } from './calls';
import type { Examined } from './record';
import type { Lineage } from './sql/lineage';
import { lineagesOf } from './sql/select';

export interface QueryResult {
  evidence: Evidence;
  path: string;
  sql: string;
  /** An alias is the model's own text: a number in it supports nothing. */
  columns: string[];
  rows: QueryCell[][];
  /** The file's tables that the query names, with their titles. */
  tables: QueriedTable[];
  /** The sizes of the numbers that the columns are worked out with, and that need a trace: 1.19 in `sum(x) * 1.19`. */
  literals: number[];
  /** The file's columns whose cells go into a column of the result. A count has none. */
  columnsBehind(column: number): TableColumn[];
  /** Whether the cell rests on a number of the query's own. `isTraced` vouches for those of `literals` that have a source. */
  isSupplied(row: number, column: number, isTraced?: (literal: number) => boolean): boolean;
}

/** The calculator's constants, and the products of them that change a unit of time. */
const CONSTANTS = new Set([0, 1, 2, 7, 12, 24, 52, 60, 365, 365.25, 1440, 3600, 86_400]);

const needsTrace = (operand: number) => !CONSTANTS.has(operand) && !/^1e/.test(operand.toExponential());

/** The tool gives a fraction to 15 digits, and a very large whole number as text. */
function isWritten(cell: QueryCell, { verbatim }: Lineage): boolean {
  const isClose = (value: number) => Math.abs(value - Number(cell)) <= Math.abs(value) * 1e-14;
  // The 0 of `coalesce(sum(x), 0)` says truly that there was nothing to add.
  return cell !== 0 && verbatim.some((value) => value === cell || (typeof value === 'number' && isClose(value)));
}

export const sqlOf = ({ input }: Evidence): string => (input as { sql: string }).sql;

function resultOf(evidence: Evidence): QueryResult {
  const { path, columns, rows, tables } = evidence.output as QueryOutput;
  const sql = sqlOf(evidence);
  const lineages = lineagesOf(sql, tables, columns.length);
  return {
    evidence,
    path,
    sql,
    columns,
    rows,
    tables,
    literals: [...new Set(lineages.flatMap(({ operands }) => operands.filter(needsTrace)))],
    columnsBehind: (column) => lineages[column]!.columns,
    isSupplied(row, column, isTraced = () => false) {
      const lineage = lineages[column]!;
      if (lineage.isUnknown || !lineage.fromFile || isWritten(rows[row]![column]!, lineage)) return true;
      return lineage.operands.some((operand) => needsTrace(operand) && !isTraced(operand));
    },
  };
}

/** The executor's queries that succeeded, in order. */
export const queryResults = (record: Examined): QueryResult[] =>
  record.callsTo('query_table').filter(succeeded).map(resultOf);

/** Why a successful query is no complete read of its file, in words, or null if it is one. */
export function leftUnreadBy(query: Evidence): string | null {
  const { cut, tables } = query.output as QueryOutput;
  if (!tables.length) return 'the query named none of its tables';
  if (sqlTokens(sqlOf(query)).some(({ type, text }) => type === 'word' && text === 'limit'))
    return 'the query had a LIMIT';
  return cut ? 'the result of the query was cut' : null;
}
