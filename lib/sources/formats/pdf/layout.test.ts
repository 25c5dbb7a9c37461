import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { GLYPH_WIDTH, pdfOf, textAround, textAt, textUpTo } from '../../../testing/pdf';
import { layOut } from './layout';
import { readPdf } from './read';

const read = async (drawn: string[], page = '') => (await readPdf(pdfOf([drawn.join('')], { page }))).text.slice(0, -1);
const row = (line: number, label: string, ...cells: string[]) => [
  textAt(50, line, label),
  ...cells.map((cell, at) => textUpTo(260 + 60 * at, line, cell)),
];
const column = (x: number, lines: string[], top = 0) => lines.map((text, at) => textAt(x, top + at, text));

// prettier-ignore
describe('a table', () => {
  test.each<[string, string[], string]>([
    ['cells drawn backwards', [textAt(300, 0, '450'), textAt(100, 0, '120')], '120\t450'],
    ['columns a space apart', [textAt(50, 0, '191'), textAt(68, 0, '184'), textAt(55, 1, '73'), textAt(68, 1, '912')], '191\t184\n73\t912'],
    ['one row of narrow columns', [textAt(50, 0, '191'), textAt(68, 0, '184')], '191\t184'],
    ['narrow columns in one stroke', ['BT /F1 10 Tf 50 700 Td [(191) -300 (184)] TJ 0 -12 Td [(640) -300 (912)] TJ ET'], '191\t184\n640\t912'],
    ['figures grouped by a space', [...row(0, 'Sales', '191 184', '2 000'), ...row(1, 'Costs', '', '1 500')], 'Sales\t191 184\t2 000\nCosts\t\t1 500'],
    ['columns made of spaces', column(50, ['Bolts    12    450', 'Nuts           120']), 'Bolts\t12\t450\nNuts\t\t120'],
    [
      'signs drawn apart',
      [...row(0, 'Loss', '(565', '12'), textAt(205, 0, '$'), textAt(262, 0, ')'), textAt(330, 0, '%'), ...row(1, 'Gain', '30', '4')],
      'Loss\t$(565)\t12%\nGain\t30\t4',
    ],
    [
      'a "$" just after the figure before it',
      [textAt(50, 0, 'Sales'), textUpTo(260, 0, '100 $'), textUpTo(320, 0, '200'), ...row(1, 'Costs', '30  ', '40')],
      'Sales\t100\t$200\nCosts\t30\t40',
    ],
    ['a column headed "%"', [...row(0, 'Item', '2024', '%'), ...row(1, 'Tax', '30', '4')], 'Item\t2024\t%\nTax\t30\t4'],
    ['dot leaders', column(50, ['Sales..............4.5', 'Costs . . . . . .  1.5']), 'Sales\t4.5\nCosts\t1.5'],
    [
      'short headers over three columns each',
      [textAround(310, 0, 'Quarter'), textAround(490, 0, 'Year'), ...row(1, '', '2024', '2023', '2022', '2024', '2023', '2022'), ...row(2, 'Sales', '1', '2', '3', '4', '5', '6')],
      '\tQuarter\t\t\tYear\t\t\n\t2024\t2023\t2022\t2024\t2023\t2022\nSales\t1\t2\t3\t4\t5\t6',
    ],
    [
      'one header between its two columns',
      [textAround(280, 0, 'Year'), ...row(1, '', '2024', '2023'), ...row(2, 'Sales', '1', '2')],
      '\tYear\t\n\t2024\t2023\nSales\t1\t2',
    ],
    [
      'a label that wraps, and a heading that does not',
      [...row(0, 'Tax', '1', '2'), ...row(1, 'Balances'), ...row(2, 'Cash at the end'), ...row(3, 'of the year', '3', '4')],
      'Tax\t1\t2\nBalances\t\t\nCash at the end of the year\t3\t4',
    ],
    [
      'figures centred beside a label',
      [...row(0, 'Tax', '1', '2'), ...column(50, ['North', 'America'], 1), ...row(1.5, '', '3', '4')],
      'Tax\t1\t2\nNorth America\t3\t4',
    ],
    [
      'a heading that runs under its figures',
      [...row(0, 'Tax', '1', '2'), ...row(1, 'Adjustments to reconcile net income to cash flow:'), ...row(2, 'Fees', '3', '4')],
      'Tax\t1\t2\nAdjustments to reconcile net income to cash flow:\t\t\nFees\t3\t4',
    ],
    [
      'a sentence after it',
      [...row(0, 'Tax', '1', '2'), ...row(1, 'All of it was paid in May.'), ...row(2, 'Fees', '3', '4')],
      'Tax\t1\t2\nAll of it was paid in May.\nFees\t3\t4',
    ],
    ['a header centred over its labels', [textAt(120, 0, 'Shop'), ...row(0, '', 'Staff'), ...row(1, 'Quay', '9')], 'Shop\tStaff\nQuay\t9'],
    ['narrower columns right below it', [...row(0, 'Greater China', '1'), ...column(50, ['19  18', '73  91'], 1)], 'Greater China\t1\n\n19\t18\n73\t91'],
    ['words drawn column by column', [...column(50, ['Ann', 'Bo', 'Cy']), ...column(150, ['Oslo', 'Rome', 'Bern'])], 'Ann\tOslo\nBo\tRome\nCy\tBern'],
    [
      'another table below it',
      [...row(0, 'Tax', '1', '2'), ...row(1, 'Fees', '3', '4'), ...row(4, 'Shop', 'Staff'), ...row(5, 'Harbour', '9')],
      'Tax\t1\t2\nFees\t3\t4\n\nShop\tStaff\nHarbour\t9',
    ],
  ])('with %s', async (_, drawn, text) => {
    expect(await read(drawn)).toBe(text);
  });
});

describe('prose', () => {
  const left = [
    'Demand was strong in all',
    'of the regions, and our',
    'sales rose by more than',
    'we had hoped for when',
  ];
  const right = [
    'the year began. Costs did',
    'not rise at all, because',
    'the price of steel fell',
    'in the second half.',
  ];
  const byLine = left.flatMap((text, at) => [textAt(50, at, text), textAt(190, at, right[at])]);

  test.each([
    ['one after the other', [...column(50, left), ...column(190, right)]],
    ['line by line', byLine],
    ['the second first', [...column(190, right), ...column(50, left)]],
  ])('in two columns, drawn %s, is read down each', async (_, drawn) => {
    expect(await read(drawn)).toBe([...left, ...right].join('\n'));
  });

  test('in three columns stays between its title and a footer that was drawn first', async () => {
    const columns = [...column(50, left), ...column(190, right), ...column(330, left)];
    const text = await read([textAt(50, 30, 'Footer'), textAround(250, -2, 'Results of the year'), ...columns]);
    expect(text.split('\n')).toEqual(['Results of the year', ...left, ...right, ...left, 'Footer']);
  });

  test('beside a table leaves it whole', async () => {
    const table = ['Tax', 'Fees', 'Rent'].flatMap((label, at) => [textAt(300, at, label), textAt(400, at, `${at}`)]);
    expect(await read([...column(50, left), ...table])).toBe([...left, 'Tax\t0', 'Fees\t1', 'Rent\t2'].join('\n'));
  });

  // prettier-ignore
  test.each<[string, string[], string]>([
    ['justified', [textAt(50, 0, 'sales rose by 12 points', '9 Tw'), textAt(50, 1, 'while costs did not', '9 Tw')], 'sales rose by 12 points\nwhile costs did not'],
    ['with two spaces after a stop', column(50, ['It rose.  Then it fell.', 'It fell.  Then it rose.']), 'It rose. Then it fell.\nIt fell. Then it rose.'],
    ['drawn twice for bold', [textAt(50, 0, 'Bill 1100'), textAt(50.4, 0, 'Bill 1100')], 'Bill 1100'],
    ['drawn twice, glyph by glyph', [...'1100'].flatMap((digit, at) => [0, 0.3].map((by) => textAt(50 + 5 * at + by, 0, digit))), '1100'],
    ['with a thin space in a figure', ['BT /F1 10 Tf 50 700 Td [(Only) -333 (191) -167 (184)] TJ ET'], 'Only 191 184'],
    ['letter-spaced', [textAt(50, 0, 'TOTAL 2024', '3 Tc')], 'TOTAL 2024'],
    ['in a list', [textAt(50, 0, '1.'), textAt(75, 0, 'Buy'), textAt(50, 1, '2.'), textAt(75, 1, 'Sell')], '1. Buy\n2. Sell'],
    ['with a note’s mark', [textAt(50, 0, '576'), textAt(65, 0, '2', '/F1 6 Tf 4 Ts'), textAt(68, 0, ' staff')], '576² staff'],
    ['with a mark that was drawn last', [textAt(50, 0, '576'), textAt(50, 1, 'staff'), textAt(65, 0, '2', '/F1 6 Tf 3 Ts')], '576²\nstaff'],
    ['with a word that was drawn last', [textAt(50, 0, 'It did'), textAt(105, 0, 'rise'), textAt(85, 0, 'not')], 'It did not rise'],
    ['under a slanting watermark', [textAt(50, 0, 'Sales rose'), 'BT /F1 40 Tf .7 .7 -.7 .7 50 680 Tm (DRAFT) Tj ET'], 'Sales rose\nDRAFT'],
  ])('%s has no tabs', async (_, drawn, text) => {
    expect(await read(drawn)).toBe(text);
  });
});

describe('at random', () => {
  const figure = fc.oneof(
    fc.integer({ min: 0, max: 999 }).map(String),
    fc.constantFrom('(12)', '4.5%', '$1,200', '-3'),
  );
  const tables = fc.integer({ min: 2, max: 5 }).chain((width) =>
    fc.record({
      full: fc.array(figure, { minLength: width, maxLength: width }),
      sparse: fc.array(fc.array(fc.oneof(figure, figure, fc.constant('')), { minLength: width, maxLength: width }), {
        maxLength: 6,
      }),
      gap: fc.integer({ min: 3, max: 40 }),
      align: fc.constantFrom('left', 'right', 'centre'),
      turn: fc.constantFrom('', '0 1 -1 0 800 0 cm ', '-1 0 0 -1 600 1000 cm '),
      rotate: fc.constantFrom(0, 90, 180, 270),
      keys: fc.array(fc.nat(), { minLength: 60, maxLength: 60 }),
    }),
  );

  test('a table is the same however it is spaced, aligned, turned and ordered', async () => {
    const property = fc.asyncProperty(tables, async ({ full, sparse, gap, align, turn, rotate, keys }) => {
      const body = [full, ...sparse.filter((cells) => cells.some(Boolean))];
      const rows = [
        ['Item', ...full.map((_, at) => `${2020 + at}`)],
        ...body.map((cells, at) => [`Row ${'ABCDEFG'[at]}`, ...cells]),
      ];
      const width = 6 * GLYPH_WIDTH;
      const draw = (text: string, line: number, at: number) => {
        const x = 100 + at * (width + gap);
        if (at === 0 || align === 'left') return textAt(x, line, text);
        return align === 'right' ? textUpTo(x + width, line, text) : textAround(x + width / 2, line, text);
      };
      const drawn = rows.flatMap((cells, line) => cells.map((text, at) => draw(text, line, at)));
      const shuffled = [...drawn.keys()].sort((a, b) => keys[a] - keys[b]).map((at) => drawn[at]);
      expect(await read([turn, ...shuffled], `/Rotate ${rotate}`)).toBe(
        rows.map((cells) => cells.join('\t')).join('\n'),
      );
    });
    await fc.assert(property, { seed: 16, numRuns: 150 });
  });

  test('no letter or digit is lost or doubled, wherever it stands', () => {
    const piece = fc.record({
      text: fc.constantFrom('12', '450', '$', ')', '%', 'Net', 'and so it goes on', '•', '2024', 'שלום', '.....'),
      x: fc.integer({ min: 0, max: 60 }),
      y: fc.integer({ min: 0, max: 30 }),
      size: fc.constantFrom(6, 10, 10, 10, 18),
      angle: fc.constantFrom(0, 0, 0, 0, 90),
    });
    const lettersIn = (text: string) => (text.normalize('NFKC').match(/[\p{L}\d]/gu) ?? []).sort();
    const pieces = fc.uniqueArray(piece, { maxLength: 60, size: 'max', selector: ({ x, y }) => `${x} ${y}` });
    const property = fc.property(pieces, (drawn) => {
      const glyphs = drawn.map(({ text, x, y, size, angle }, stroke) => {
        return { text, x: x * 7, y: y * 6, width: (text.length * size) / 2, size, angle, font: '', stroke };
      });
      expect(lettersIn(layOut(glyphs))).toEqual(lettersIn(drawn.map(({ text }) => text).join('')));
    });
    fc.assert(property, { seed: 16, numRuns: 300 });
  });
});
