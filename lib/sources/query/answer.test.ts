import { readFileSync } from 'node:fs';
import Decimal from 'decimal.js';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { LIMITS } from '../../contract/limits';
import { packagePath } from '../../installation';
import { Unreadable } from '../formats/extracted';
import { answerQuery } from './answer';

const ask = (content: string | Buffer, sql = 'select * from data', path = 'a.csv') =>
  answerQuery({ path, bytes: Buffer.from(content) }, sql);

const rowsOf = async (content: string, sql?: string) => (await ask(content, sql)).rows;

/** The cells of one column, as they are read. */
const read = async (cells: string[], separator = '\t') =>
  (await rowsOf(['name', ...cells].map((cell, row) => `r${row}${separator}${cell}`).join('\n'))).map((row) => row[1]);

describe('a table as people save it', () => {
  const CLEAN = 'Region,Amount\nNörth,1200.5\nSouth,-30\n';

  test.each<[string, string | Buffer]>([
    ['clean', CLEAN],
    ['semicolons and decimal commas', 'Region;Amount\r\nNörth;1.200,50\r\nSouth;-30,00'],
    ['tabs in UTF-16', Buffer.from(`\ufeff${CLEAN.replaceAll(',', '\t')}`, 'utf16le')],
    ['Windows-1252 with carriage returns', Buffer.from(CLEAN.replaceAll('\n', '\r'), 'latin1')],
    ['a byte order mark and a named separator', `\ufeffsep=|\n${CLEAN.replaceAll(',', '|')}`],
    ['spaces before quotes', ' Region , Amount\nNörth, "1,200.50"\n"South", -30'],
    ['currency signs and brackets', 'Region,Amount\nNörth,"$1,200.50"\nSouth,($30.00)'],
    ['a title', `Sales\n\n${CLEAN}`],
    ['a title with a comma', `Sales, by region\n\n${CLEAN}`],
    ['a title padded with separators', `Sales 2024,\n,\n${CLEAN},\n,`],
    ['facts above the header', `Account:,1234\n# exported, by hand\n${CLEAN}`],
    ['a row of units', 'Region,Amount\n,EUR\nNörth,1200.5\nSouth,-30'],
    ['a fence of Markdown', `\`\`\`csv\n${CLEAN}\`\`\`\n`],
    ['a margin', ',,,\n,Region,Amount,\n,Nörth,1200.5,\n\n,South,-30,'],
    ['a repeated header', 'Region,Amount\nNörth,1200.5\nRegion,Amount\nSouth,-30'],
    ['a total and a note', `${CLEAN}Total,1170.5\n\nUnaudited`],
  ])('%s', async (_, content) => {
    expect(await ask(content)).toMatchObject({
      columns: ['Region', 'Amount'],
      rows: [
        ['Nörth', 1200.5],
        ['South', -30],
      ],
    });
  });

  test('what stands around the rows, and what was left out, is recorded', async () => {
    const [table] = (await ask('In thousands\nItem,Cost\nA,€2\nB,€3\nTotal,€5\nSource: the ledger')).tables;
    expect(table).toEqual({
      name: 'data',
      title: 'In thousands\nSource: the ledger',
      columns: [
        { name: 'Item', type: 'text' },
        { name: 'Cost', type: 'number', unit: '€' },
      ],
      rows: 2,
      notes: ['The last row is the total of the others, and is left out: Total | 5.'],
    });
  });

  test('dates stay as they are written, with a note unless they sort', async () => {
    const notes = [expect.stringContaining('“Paid” holds text such as “01/02/2024”')];
    const answer = await ask('Due,Paid\n2024-01-31,01/02/2024');
    expect(answer).toMatchObject({ rows: [['2024-01-31', '01/02/2024']], tables: [{ notes }] });
  });

  test('a last row called Total that is no sum stays', async () => {
    const { rows, tables } = await ask('Firm,Sales\nShell,2\nBP,3\nTotal,4');
    expect(rows).toHaveLength(3);
    expect(tables[0]!.notes[0]).toContain('may be a total');
  });

  test.each([
    [',2023,2024\nSales,1,2', ['column1', '2023', '2024']],
    [',Sales\nNorth,1\nSouth,2', ['column1', 'Sales']],
    ['a,A,"b\n""c"""\n1,2,3', ['a', 'A_2', 'b "c"']],
    ['North,12.5\nSouth,3', ['column1', 'column2']],
    ['Amount\n1,50\n2,25', ['Amount']],
    ['#,Name\n1,Ada', ['#', 'Name']],
    ['a,b,c\n1\n2\n3', ['a', 'b', 'c']],
    ['a,b', ['a', 'b']],
  ])('the columns of %j', async (content, columns) => {
    expect((await ask(content)).columns).toEqual(columns);
  });

  test.each([
    ['a,b\nx,1\ny,1,200.50\nz,3', 'more cells in row 3'],
    ['a,b\n"x,1\ny,2', 'quotation mark in row 2'],
    ['\n\n', 'holds no table'],
    ['%PDF-1.7', 'is not a CSV'],
  ])('%j is refused', async (content, problem) => {
    await expect(ask(content)).rejects.toThrow(problem);
  });

  test('a workbook’s tables have their sheets’ names', async () => {
    const book = readFileSync(packagePath('lib/testing/samples/book.xlsx'));
    await expect(ask(book, 'select * from data', 'book.xlsx')).rejects.toThrow('The tables are "Sales" and "Dates".');
    expect(await ask(book, 'select typeof("Revenue in €"), count(*) from sales', 'book.xlsx')).toMatchObject({
      rows: [[expect.stringMatching(/real|integer/), 2]],
      tables: [{ name: 'Sales' }],
    });
  });
});

describe('numbers', () => {
  test.each([
    [
      ['1 234,5 €', '−2 €', '3,10-', 'EUR 4', '5,-', ',5'],
      [1234.5, -2, -3.1, 4, 5, 0.5],
    ],
    [
      ["CHF 1'234.50", '$(2)', '-$3', '(4) USD', '1,23,456', '1.5E+3'],
      [1234.5, -2, -3, -4, 123_456, 1500],
    ],
    [
      ['12.5%', '(3)%', 'n/a', '-', '#N/A'],
      [12.5, -3, null, null, null],
    ],
    [
      ['1.234', '2,5'],
      [1234, 2.5],
    ],
    [
      ['1.234', '2.5'],
      [1.234, 2.5],
    ],
    [
      ['1,234', '2,5'],
      [1.234, 2.5],
    ],
    [
      ['1,234', '1,234,567'],
      [1234, 1_234_567],
    ],
    [
      ['1', '2', 'pending'],
      [1, 2, 'pending'],
    ],
    [
      ['00501', '10001', '="007"'],
      ['00501', '10001', '007'],
    ],
    [
      ['12345678901234567', '1'],
      ['12345678901234567', '1'],
    ],
    [['+4915112345678'], ['+4915112345678']],
    [
      ['NA', 'DE', '01.02.2024', 'TOP100', '12E345', '7'],
      ['NA', 'DE', '01.02.2024', 'TOP100', '12E345', '7'],
    ],
  ])('%j', async (cells, values) => {
    expect(await read(cells)).toEqual(values);
  });

  test('another column shows the decimal mark, and a guess is noted', async () => {
    expect(await ask('a;b\n1.234;2.5')).toMatchObject({ rows: [[1.234, 2.5]], tables: [{ notes: [] }] });
    const notes = [expect.stringContaining('1.234 was read as 1234')];
    expect(await ask('a;b\n1.234;2')).toMatchObject({ rows: [[1234, 2]], tables: [{ notes }] });
  });

  test('a long column is judged by all of it, not by how it begins', async () => {
    const rows = Array.from({ length: 3000 }, (_, row) => `Item ${row},${row < 1200 ? 'pending' : 2}`);
    expect(await rowsOf(['a,b', ...rows].join('\n'), 'select count(distinct a), sum(b) from data')).toEqual([
      [3000, 3600],
    ]);
  });

  test('whole sums of money divide without losing their cents', async () => {
    expect(await rowsOf('a,b\n$1,1.00\n$2,2.00', 'select sum(a) / 2, sum(b) / count(*) from data')).toEqual([
      [1.5, 1.5],
    ]);
  });

  test('sums skip text, keep large integers, and work over a window', async () => {
    const sql = 'select sum(a), avg(a), total(null), sum(null), sum(4503599627370497) from data';
    expect(await rowsOf('a\n1\n2\n9 or so', sql)).toEqual([[3, 1.5, 0, null, '13510798882111491']]);
    const moving = await rowsOf('a\n0.1\n0.2\n-0.3', 'select sum(a) over (rows 1 preceding) from data');
    expect(moving).toEqual([[0.1], [0.3], [-0.1]]);
  });

  test('sums and differences of money are exact to the cent', async () => {
    const cents = fc.array(fc.integer({ min: -1e11, max: 1e11 }), { minLength: 1, maxLength: 30 });
    const property = fc.asyncProperty(cents, async (all) => {
      const amounts = all.map((count) => new Decimal(count).div(100));
      const content = ['a,b', ...amounts.map((amount) => `${amount.toFixed(2)},${amount.minus(0.07).toFixed(2)}`)];
      const total = Decimal.sum(...amounts);
      const sql = `select sum(a), sum(a) = ${total}, sum(a) - sum(b), sum(a - b) from data`;
      const gap = (all.length * 7) / 100;
      expect(await rowsOf(content.join('\n'), sql)).toEqual([[total.toNumber(), 1, gap, gap]]);
    });
    await fc.assert(property, { seed: 16, numRuns: 60 });
  });
});

describe('the query', () => {
  test.each([
    'delete from data',
    'with old as (select 1) delete from data returning *',
    'select 1; drop table data',
    "attach ':memory:' as other",
    'pragma temp_store = file',
  ])('%s is refused', async (sql) => {
    await expect(ask('a\n1', sql)).rejects.toThrow('Only one SELECT');
  });

  test('an error names the tables and columns', async () => {
    await expect(ask('Unit price,Item\n$2,Pen', 'select price from data')).rejects.toThrow(
      'no such column: price.\nThe table "data" has 1 row and the columns "Unit price" (number, $) and "Item" (text).',
    );
  });

  test('a query that opens no table records none', async () => {
    expect(await ask('a\n1', 'select 1 as data; -- done')).toMatchObject({ rows: [[1]], tables: [] });
  });

  test('a result is cut past its limits, and not at them', async () => {
    const lines = (count: number, cell = 'x') => `a\n${`${cell}\n`.repeat(count)}`;
    expect((await ask(lines(LIMITS.queryRows))).cut).toBe(false);
    expect(await ask(lines(LIMITS.queryRows + 1))).toMatchObject({ cut: true, rows: { length: LIMITS.queryRows } });
    expect(await ask(lines(3, 'x'.repeat(40_000)))).toMatchObject({ cut: true, rows: { length: 2 } });
    await expect(ask(lines(1, 'x'.repeat(LIMITS.queryCharacters)))).rejects.toThrow('One row of the result');
  });

  test('any text gives a result that JSON can hold, or a refusal', async () => {
    const unit = fc.constantFrom(...',;\t"\n\n\r ()-.$%01239aé#:=', 'Total');
    const property = fc.asyncProperty(fc.string({ unit, maxLength: 60, size: 'max' }), async (content) => {
      const answer = await ask(content).catch((error: unknown) => void expect(error).toBeInstanceOf(Unreadable));
      if (answer) expect(JSON.parse(JSON.stringify(answer))).toEqual(answer);
    });
    await fc.assert(property, { seed: 16, numRuns: 300 });
  });
});
