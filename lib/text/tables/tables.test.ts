import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { tablesIn } from './tables';

/** Each figure as "section / row / column: text". */
const cellsOf = (text: string, format?: string) =>
  tablesIn(text, format).flatMap(({ rows }) =>
    rows.flatMap(({ cells }) =>
      cells.map(({ row, column, text: figure }) => {
        const labels = [row.section, row.labels.join(' '), column.labels.join(' ')];
        return `${labels.filter(Boolean).join(' / ')}: ${figure}`;
      }),
    ),
  );

describe('a printed table', () => {
  test.each([
    [
      'a header centred over its group',
      '||2030|||2031||\n||a|b|c|a|b|c|\n|x|1|2|3|4|5|6|',
      ['x / 2030 c: 3', 'x / 2031 a: 4'],
    ],
    ['a header at the left of its group', '\tOld\t\tNew\n\ta\tb\tc\nx\t1\t2\t3', ['x / Old b: 2', 'x / New c: 3']],
    ['signs in columns of their own', '| | 2030 | | |\n| x | $ | (5 | ) |', ['x / 2030: $(5)']],
    [
      'an empty cell between spaces',
      '        2030    2031\nx          1       2\ny                  3',
      ['y / 2031: 3'],
    ],
    ['a section', '\t2030\t2031\nCosts:\nx\t1\t2\nTotal\t1\t2\ny\t3\t4', ['Costs: / x / 2030: 1', 'y / 2030: 3']],
    ['a second header', '\t2030\t2031\nx\t1\t2\n\tNorth\tSouth\nx\t3\t4', ['x / 2031: 2', 'x / South: 4']],
    ['amounts that look like years', '\t2030\t2031\nx\t1\t2\ny\t1950\t2044', ['y / 2031: 2044']],
  ])('with %s', (_, text, some) => expect(cellsOf(text)).toEqual(expect.arrayContaining(some)));

  test('is not prose with two spaces after a full stop', () => {
    expect(cellsOf('It sold well.  12 came.\nMore did.  They paid 14.')).toEqual([]);
  });
});

test('a CSV file reads the same however it was saved', () => {
  const clean = ['Oslo / sum: 12', 'Lima / sum: 7'];
  expect(cellsOf('shop,sum\nOslo,12\nLima,7', 'csv')).toEqual(clean);
  expect(cellsOf('\ufeffSales\r\n\r\n"shop";"sum"\r\n"Oslo";"12"\r\n;\r\nLima; 7\r\n', 'csv')).toEqual(clean);
});

test('JSON objects that share a parent are rows, also in a part of a file', () => {
  expect(cellsOf('{"Oslo": {"sum": 12}, "Lima": {"sum": "7"}}')).toEqual(['Oslo / sum: 12', 'Lima / sum: 7']);
  expect(cellsOf('"shop": "Oslo", "sum": 12}, {"shop": "Lima", "sum": 7', 'json')).toEqual([
    'Oslo / sum: 12',
    'Lima / sum: 7',
  ]);
});

const SEED = { seed: 16, numRuns: 300 };

test('every layout of a table gives each figure its row and column', () => {
  const word = fc.stringMatching(/^[b-df-hj-km-np-tv-z]{4,9}$/).map((letters) => `Q${letters}`);
  const figure = fc.integer({ min: -900, max: 900 }).map((n) => (n < 0 ? `(${-n}.5)` : `${n}.25`));
  const table = fc.integer({ min: 2, max: 4 }).chain((width) =>
    fc.record({
      columns: fc.uniqueArray(word, { minLength: width, maxLength: width }),
      rows: fc.array(fc.tuple(word, fc.array(figure, { minLength: width, maxLength: width })), { minLength: 2 }),
    }),
  );
  fc.assert(
    fc.property(table, ({ columns, rows }) => {
      const lines = [['Item', ...columns], ...rows.map(([label, figures]) => [label, ...figures])];
      const expected = rows.flatMap(([label, figures]) =>
        figures.map((one, at) => `${label} / ${columns[at]}: ${one}`),
      );
      const laidOut = (line: (cells: string[]) => string) => lines.map(line).join('\n');
      expect(cellsOf(laidOut((cells) => `| ${cells.join(' | ')} |`))).toEqual(expected);
      expect(cellsOf(laidOut((cells) => cells.join('\t')))).toEqual(expected);
      expect(cellsOf(laidOut((cells) => cells.map((cell) => cell.padStart(13)).join('')))).toEqual(expected);
      expect(
        cellsOf(
          laidOut((cells) => cells.join(';')),
          'csv',
        ),
      ).toEqual(expected);
    }),
    SEED,
  );
});

test('any text can be read, and each cell is where it says', () => {
  const piece = fc.constantFrom(...'| \t \n " , ; : { } [ ] ( ) $ % - 1 2031 4.5 a Total'.split(' '), ' ', '   ');
  const format = fc.constantFrom('csv', 'json', undefined);
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 80, size: 'max' }), format, (pieces, one) => {
      const text = pieces.join('');
      for (const { cells } of tablesIn(text, one).flatMap(({ rows }) => rows)) {
        for (const cell of cells) expect(text.slice(cell.start, cell.end)).toContain(/\d+/.exec(cell.text)![0]);
      }
    }),
    { ...SEED, numRuns: 3000 },
  );
});
