// The result of a query, as a table that figures can come from.
import type { QueryResult } from '../queries';
import type { Figure } from './figure';
import { distinct } from './figure-text';
import { Source } from './source';
import { ANY_MONEY, FRACTION, OTHER, PERCENT } from './units';

const asCell = (text: string) => text.replace(/[\t\r\n]+/g, ' ; ').replaceAll('"', '”');

/** An alias is the model's own text, so it cannot give a figure a number, a unit or a scale. */
const NOT_IN_AN_ALIAS = /[\d%\p{Sc}]|pct|percent\w*|cents|thousands?|[mb]illions?|[km]?(?:usd|eur|gbp)/giu;

function headerOf({ columns, columnsBehind }: QueryResult, index: number): string {
  const behind = columnsBehind(index);
  const units = behind.flatMap(({ unit }) => unit ?? []);
  const name = columns[index]!;
  const names = behind.map((column) => column.name);
  if (names.includes(name)) return [name, ...units].join(' ');
  const others = distinct([...names.filter((one) => !name.includes(one)), ...units]);
  const alias = names.some((one) => name.includes(one)) && !/\d/.test(name) ? name : name.replace(NOT_IN_AN_ALIAS, '');
  return others.length ? `${alias} (${others.join(', ')})` : alias;
}

/** The powers of ten by which a query may change a scale: 3 for `/ 1000`. */
function shiftsIn(sql: string): number[] {
  return [...sql.matchAll(/([*/])\s*(?:1(0+)(?:\.0*)?|1e(\d\d?))(?![\d.])/gi)].map(
    ([, operator, zeros, exponent]) => (operator === '/' ? 1 : -1) * (zeros?.length ?? Number(exponent)),
  );
}

/** A product or a quotient has neither the unit nor the scale of its columns for certain. */
function afterArithmetic(sql: string, figure: Figure): Figure {
  if (!figure.cell) return figure;
  const shifted = shiftsIn(sql).flatMap((shift) => figure.powers.map((power) => power + shift));
  const shares = sql.includes('/') ? [FRACTION] : [];
  const percents = /\b100\b/.test(sql) ? [PERCENT] : [];
  return {
    ...figure,
    powers: distinct([...figure.powers, ...shifted, 0]),
    units: distinct([...figure.units, OTHER, ANY_MONEY, ...shares, ...percents]),
    hasUnit: false,
  };
}

/** `isTraced` tells whether a number that the query calculates with has a source. */
export function querySource(result: QueryResult, isTraced: (literal: number) => boolean): Source {
  const { evidence, path, sql, columns, rows, tables } = result;
  const header = columns.map((_, index) => headerOf(result, index));
  const body = rows.map((cells, row) =>
    cells.map((cell, column) => (result.isSupplied(row, column, isTraced) ? '' : String(cell ?? ''))),
  );
  // The empty first column stands for the rows' labels, so that a lone count is a figure under its header.
  const lines = [header, ...body].map((cells) => `\t${cells.map(asCell).join('\t')}`);
  const text = [...tables.map(({ title }) => asCell(title)), ...lines].join('\n');
  const passage = {
    basis: 'source' as const,
    source: path,
    text,
    whole: { start: 0, end: text.length },
    locate: () => ({ evidence, location: null }),
  };
  const hasArithmetic = /\/|[\w)]\s*\*\s*[\w(]/.test(sql.replace(/\bselect\s+\*/gi, ''));
  const widening = { widen: (figure: Figure) => afterArithmetic(sql, figure), powers: [2, 3, 6, 9] };
  return new Source(passage, { format: 'csv', query: sql, ...(hasArithmetic && { widening }) });
}
