import Database from 'better-sqlite3';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { QueryCell } from '../contract/queries';
import { failed, queried, recordOf } from '../testing/records';
import { queryResults } from './queries';
import { examine } from './record';

const database = new Database(':memory:').exec(`
  create table data (region text, year integer, amount real);
  insert into data values ('North', 2023, 410.5), ('North', 2024, 380.25), ('South', 2024, 95), ('West', 2024, 3)`);

function resultOf(sql: string, rows = database.prepare(sql).raw().all() as QueryCell[][]) {
  return queryResults(examine(recordOf('', [queried('orders.csv', sql, rows)])))[0]!;
}

/** The cells that may support a figure. */
function supporting(sql: string) {
  const { rows, isSupplied } = resultOf(sql);
  expect(rows).not.toEqual([]);
  return rows.flatMap((cells, row) => cells.filter((_, column) => !isSupplied(row, column)));
}

test.each([
  'select 7731',
  'select 7731 + 0 * count(*) from data',
  'select 7000+731 from data',
  'select 7 * 1000 + 0 * count(*) from data',
  'select 365 + count(*) * 0 from data',
  "select '77'||'31' from data",
  'select count(*) || 0 from data',
  'select 0x1E33, 7_731, 7.731e3, -7731 from data',
  "select cast(x'37373331' as text), char(55, 55), unicode('ḳ') from data",
  "select count(*) + length('abc'), count(*) + '2731', count(*) + '2731 more' from data",
  'select case when count(*) > 0 then 7731 else sum(amount) end from data',
  'select case when count(*) > 0 then 7000 + 731 else sum(amount) end from data',
  "select case when count(*) > 0 then '77' || '31' else sum(amount) end from data",
  'select case when count(*) > 0 then 1000 end * 7 from data',
  'select iif(amount > 0, 7731, amount), max(amount, 7731), coalesce(nullif(year, year), 7731) from data',
  'select abs(max(amount, 7731)), round(7731.2), avg(7731), sum(7731) / count(*) from data',
  'select count(*) + 2731, count(*) + 1000 + 1000 + 365 + 365 + 1, count(*) * 7 * 1000 from data',
  'select year in (1) + 7731, year isnull + 7731, year not null + 7731, 7731 + not year, year | 7731 from data',
  "select printf('7731', year), printf('%d1', year), strftime('7731', year), replace(year, year, '7731') from data",
  'select lag(amount, 9, 7731) over () from data',
  'select amount from (select 7731 as amount from data)',
  "select amount from (select 7731 'amount' from data)",
  'select "count(*)+2731" from data, (select count(*)+2731 from data)',
  'select * from (select count(*) + 2731 from data)',
  'select (select 7731), (select amount from (select 7731 amount)) from data',
  'with data(amount) as (values (7731)) select amount from data',
  'with a as (select amount from data), data as (select 7731 amount) select * from a',
  'with recursive n(i) as (select 1 union all select i + 1 from n where i < 7731) select max(i), count(*) from n, data',
  "select value from data, json_each('[7731]')",
  'select year from data right join (select 7731 as year) using (year)',
  'select rowid from data where rowid = 3',
  'select /* amount, */ 7731 -- , amount\n from data',
])('supplied by the query: %s', (sql) => {
  expect(supporting(sql)).toEqual([]);
});

test.each([
  'select * from data',
  'SELECT d.*, "Amount", [year] FROM Data AS d;',
  'select sum(amount)/100, sum(amount) / 1e6, round(avg(amount), 3), -min(amount), sum(amount) / 60 / 60 from data',
  'select 100.0*amount/year, amount / year - 1, cast(year as real) / nullif(amount, 5) from data',
  'select year, sum(amount) as "over 7731" from data where year = 2024 group by 1 having count(*) < 50 limit 5',
  'select count(*), count(1), sum(1), count(distinct region) from data where amount > 3',
  "select sum(case when year = 2024 and region in ('North', 'South') then amount else 0 end) from data",
  'select 100.0 * sum(case when amount between 90 and 400 then 1 else 0 end) / count(*), avg(year >= 2024) from data',
  "select sum(iif(region not like 'N%', 1, 0)), count(*) filter (where amount > 95) from data",
  'select sum(region is not null), sum(year is distinct from 2023), sum(not year = 2023) from data',
  'select coalesce(sum(amount), 0) from data where year = 1999',
  "select printf('%,.2f', amount), round(amount, 1) || '%', substr(year, 3, 4), replace(region, '5', '') from data",
  "select strftime('%Y', region), date(year, 'start of month') from data",
  'select amount - lag(amount, 3) over (order by year rows 5 preceding), rank() over w from data window w as ()',
  'select amount * 100 / (select sum(amount) from data where year = 2024) share from data',
  'with t(y, s) as (select year, sum(amount) from data group by 1) select a.s - b.s from t a join t b on a.y = b.y + 1',
  'select * from (select year, count(*) n from data group by 1) left join (select year, amount from data) using (year)',
  'select count(*) from (select distinct region from data order by 1 limit 3)',
])('from the file: %s', (sql) => {
  expect(supporting(sql)).toEqual(resultOf(sql).rows.flat());
});

test('a supplied cell does not spoil those beside it or below it', () => {
  expect(supporting("select 'Top 5', count(*) from data union all select 'Goal', 7731")).toEqual([4]);
  expect(supporting('select *, 7731 from data where amount = 3')).toEqual(['West', 2024, 3]);
});

test('an operand that has a source of its own supplies nothing', () => {
  const result = resultOf('select round(sum(amount) * 1.19 / 100, 2), count(*), 1.19 from data where year = 2024');
  const isTraced = (literal: number) => literal === 1.19;
  expect(result.literals).toEqual([1.19]);
  expect([0, 1, 2].map((column) => result.isSupplied(0, column))).toEqual([true, false, true]);
  expect([0, 1, 2].map((column) => result.isSupplied(0, column, isTraced))).toEqual([false, false, true]);
  expect([0, 1].map((column) => result.columnsBehind(column).map(({ name }) => name))).toEqual([['amount'], []]);
});

test('only the executor’s successful queries are results', () => {
  const calls = [failed('query_table'), { ...queried('a.csv', 'select 1', [[1]]), origin: 'setup' as const }];
  expect(queryResults(examine(recordOf('', calls)))).toEqual([]);
});

test('no cell that changes with an invented operand supports a figure', () => {
  const { expression } = fc.letrec<{ expression: string }>((tie) => {
    const inner = tie('expression');
    const forms = ['(A)', '-(A)', 'abs(A)', 'max(A, B)', 'coalesce(A, B)', 'cast(A as int)', '(select A)'];
    const operators = ['+', '-', '*', '/', '%', '||', '&', '>', 'and', 'is'].map((operator) => `A ${operator} B`);
    const form = fc.constantFrom(...forms, ...operators, 'case when year then A else B end', 'A in (B)', 'A notnull');
    const compound = fc
      .tuple(form, inner, inner)
      .map(([text, a, b]) => text.replace(/[AB]/g, (at) => (at === 'A' ? a : b)));
    return { expression: fc.oneof({ maxDepth: 4 }, fc.constantFrom('#', 'amount', 'year', '100'), compound, compound) };
  });
  const property = fc.property(expression, (text) => {
    const [one, other] = ['7731', '7737'].map((number) => resultOf(`select ${text.replaceAll('#', number)} from data`));
    // A comparison with the number only tests the file, and gives 1 or 0.
    const isTest = />|and|is|in \(|notnull/.test(text);
    const cell = one!.rows[0]![0];
    const isInvented = isTest ? String(cell).includes('7731') : cell !== other!.rows[0]![0] && cell !== 0;
    if (isInvented) expect(one!.isSupplied(0, 0)).toBe(true);
  });
  fc.assert(property, { seed: 16, numRuns: 500 });
});

test('a query too deep to follow supports nothing', () => {
  const sql = `select ${'('.repeat(200)}amount${')'.repeat(200)} from data`;
  expect(supporting(sql)).toEqual([]);
});
