import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { workbookOf } from '../../../testing/workbooks';
import { readWorkbook } from '.';

const rowsOf = (...args: Parameters<typeof workbookOf>) =>
  [...readWorkbook(workbookOf(...args))].flatMap(({ rows }) => [...rows]);
const cellOf = (format: string | number, value: number) =>
  rowsOf(`<row><c s="1"><v>${value}</v></c></row>`, { format })[0].cells[0];

const ACCOUNTING = '_("$"* #,##0_);_("$"* \\(#,##0\\);_("$"* "-"??_);_(@_)';
const BY_SIZE = '[>=1000000]0.0,,"M";[>=1000]0.0,"K";0';

describe('a number', () => {
  test.each([
    ['General', 0.1 + 0.2, '0.3'],
    ['0%', 0.12845, '12.845%'],
    ['0.0%', 0.07, '7%'],
    ['0.0%;(0.0%)', -0.04, '-4%'],
    [10, 1.5, '150%'],
    ['0.0\\%', 12.8, '12.8%'],
    ['0" %"', 12, '12 %'],
    [ACCOUNTING, 1234.5, '$1234.5'],
    [ACCOUNTING, -565, '-$565'],
    [ACCOUNTING, 0, '$0'],
    [44, 0.24, '$0.24'],
    ['#,##0.00\\ [$€-407]', -12.5, '-12.5 €'],
    ['[$CHF-807]\\ #,##0.\\-', -12, 'CHF -12'],
    ['[$-409]0.0', 3, '3'],
    ['0.00;[Red]0.00', -3, '-3'],
    ['#,##0,', 1234567, '1234.567'],
    ['"$"0.0,,"M"', 89498000, '$89.498M'],
    [BY_SIZE, 2500000, '2.5M'],
    [BY_SIZE, 2500, '2.5K'],
    [BY_SIZE, 25, '25'],
    ['0\\.0,"万"', 123456, '123456'],
    ['#,##0,",000"', 123456, '123456'],
    ['#\\ ##0" kg"', 1200, '1200 kg'],
    ['0" days"', 3, '3 days'],
    ['0.00E+00', 12345, '12345'],
    ['# ?/8', 1.375, '1.375'],
    ['00000', 2134, '02134'],
    ['00000', 21.5, '21.5'],
    ['(###) ###-####', 5551234567, '(555) 123-4567'],
    ['"Yes";;"No"', 0, 'No'],
    [';;;', 5, '5'],
    ['@', 5, '5'],
    ['yyyy-mm-dd', 1e9, '1000000000'],
  ])('in the format %s, %d reads %s', (format, value, text) => {
    expect(cellOf(format, value)).toEqual({ column: 1, value, text });
  });

  test.each([
    [14, 45432, '2024-05-20'],
    [31, 45432, '2024-05-20'],
    ['mmm', 45432, '2024-05-20'],
    ['[$-F800]dddd;@', 45432.875, '2024-05-20 21:00:00'],
    ['h:mm', 45432.875, '2024-05-20 21:00:00'],
    ['d/m/yyyy', 59, '1900-02-28'],
    ['d/m/yyyy', 61, '1900-03-01'],
    ['h:mm AM/PM', 0.875, '21:00:00'],
    ['[h]:mm', 400, '9600:00:00'],
    ['[h]:mm', -0.0625, '-01:30:00'],
    ['mm:ss.00', 83.45 / 86400, '00:01:23.450'],
  ])('in the format %s, %d is the date or time %s', (format, value, text) => {
    expect(cellOf(format, value)).toEqual({ column: 1, value: text, text });
  });

  test('keeps its digits and its sign, in any format', () => {
    const affix = fc.constantFrom('', '$', '[$€-407]', '" kg"', '\\(', ')', '-', '_)', '* ', '[Red]', '%', '"\t"');
    const numeral = fc.constantFrom('0', '#,##0.00', '0.0,', '0,,', '#', '0.0E+0', 'General', '?/?');
    const section = fc.tuple(affix, numeral, affix).map((pieces) => pieces.join(''));
    const value = fc.integer({ min: -99_999_999, max: 99_999_999 }).map((cents) => cents / 100);
    const significant = (text: string) => text.replace(/e.*|\D/g, '').replace(/^0+|0+$/g, '');
    fc.assert(
      fc.property(fc.array(section, { minLength: 1, maxLength: 3 }), value, (sections, number) => {
        const { text } = cellOf(sections.join(';'), number);
        expect(significant(text)).toBe(significant(String(number)));
        expect(/(?<!e)-/.test(text)).toBe(number < 0);
        expect(text).not.toMatch(/[\t\n]/);
      }),
    );
  });
});

test.each([
  ['<c t="e"><f>1/0</f><v>#DIV/0!</v></c>', null, '#DIV/0!'],
  ['<c><f>A9</f></c>', null, '[=?]'],
  ['<c><f>A9</f><v/></c>', null, '[=?]'],
  ['<c t="str"><f>A9</f></c>', null, '[=?]'],
  ['<c t="str"><f>A9</f><v>007</v></c>', '007', '007'],
  ['<c t="b"><v>0</v></c>', false, 'FALSE'],
  ['<c t="d"><v>2024-05-20T00:00:00.000Z</v></c>', '2024-05-20', '2024-05-20'],
  ['<c t="inlineStr"><is><t>1_x000D_2 &#x1F600;</t></is></c>', '1\r2 😀', '1; 2 😀'],
  ['<c t="s"><v>0</v></c>', '東京', '東京'],
  ['<x:c><x:v>5</x:v></x:c>', 5, '5'],
])('%s has the value %j and reads %s', (cell, value, text) => {
  const strings = ['<t>東京</t><rPh><t>トウキョウ</t></rPh>'];
  expect(rowsOf(`<row>${cell}</row>`, { strings })).toEqual([{ row: 1, cells: [{ column: 1, value, text }] }]);
});

test('a cell that shows nothing is left out, and so is a row of such', () => {
  expect(rowsOf('<row><c s="1"/><c t="str"><f>""</f><v></v></c></row><row/>')).toEqual([]);
});

test('a row or cell without a reference follows the one before it', () => {
  const one = '<c><v>1</v></c>';
  const rows = rowsOf(`<row r="3"><c/>${one}<c r="E3"/>${one}</row><row/><row>${one}</row>`);
  expect(rows).toMatchObject([
    { row: 3, cells: [{ column: 2 }, { column: 6 }] },
    { row: 5, cells: [{ column: 1 }] },
  ]);
});

test('rows are handed on before the rest of the sheet is read, and damage is still named', () => {
  const [{ rows }] = readWorkbook(workbookOf(`${'<row><c><v>1</v></c></row>'.repeat(10_000)}<row>`));
  const [first] = rows;
  expect(first.row).toBe(1);
  expect(() => [...rows]).toThrow('is damaged');
});
