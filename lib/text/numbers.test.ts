import Decimal from 'decimal.js';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readNumbers, readTypedNumber, roundTo, timesTenTo } from './numbers';
import { textAt } from './span';

const valuesIn = (text: string) => readNumbers(text).tokens.map(({ value }) => value.toFixed());
/** Rows of texts under the values that each holds, which are separated by spaces. */
const rows = (table: [string, string[]][]) => table.flatMap(([values, texts]) => texts.map((text) => [text, values]));

describe('readNumbers', () => {
  // prettier-ignore
  test.each(rows([
    ['348', ['348.', '_348_', '<td>348</td>', '\\[348\\]', 'US$ 348', 'USD348', 'Rs.348', 'so...348', '348ml', '348.000', '3.48E+2',
      '3.48 × 10^2', '3.48 \\times 10^{2}', '3480 x 10⁻¹', '共348个', '٣٤٨', '३४८', '- 348', 'the total—348—is', 'non-negative 348',
      '348 m^2', '348\\text{ cm}^{3}', '348 m<sup>2</sup>', '348m2', '348 m²', '348^\\circ', '348 m', '348 K', '348 MB', '348千克',
      'Total pages 348', 'per page 348', 'Step 2 - 348', '348[2]', '~~350~~ 348', '348) is all', 'Answer: [348]', '\\frac{1}{2} of 348']],
    ['-348', ['−348', '–348', '\\-348', '&minus;348', '-\\$348', '€-348', '-**348**', '-\\,348', '\\text{-}348', 'x = - 348', 'is minus 348',
      'Negative $348', '结果是-348', '负348', '\\times-348', '-\\mathbf{348}', '-\\boxed{348}', '-\\text{\\$}348', '-\\$\\,348', 'so $- 348$']],
    ['2348', ['2,348', '2 348', '2\u2009348', '2’348', '2{,}348', '2\\,348', '2\\!348', '2,\\!348', '2&nbsp;348', '２，３４８']],
    ['2.348', ['2.348', '2{.}348', '２．３４８']],
    ['2348.5', ['2,348.50', '2.348,5', '2 348,5', '2348,5']],
    ['0.348', ['.348', '0,348', '$.348']],
    ['3400000', ['34,00,000', '3.400.000', '3.4 million', '**3.4**  Million', '3.4M', '$3.4m', '3,4 Mio. €', '3.4\\text{ million}', '34 lakh',
      '34 hundred thousand', '340万', '3.4百万', '3 million 400 thousand', '**$3.4**M', '3.4\\,\\text{M}', '\\mathbf{3.4} million', '3.4+ million',
      '$3.4 MM', '3,4 млн', '3,4 miljoen', '3400 Tsd.', '3,4 MEUR', '0,0034 mil millones', '0,0034 Md€', '3.4 \\, \\times \\, 10^{6}']],
    ['-3400000', ['-3 million 400 thousand']],
    ['3000000 400', ['3 million 400', '3 million 400 m']],
    ['3000000 4000000', ['3 million 4 million']],
    ['3000 400000', ['3 thousand, a million 400 thousand']],
    ['3000000 400000', ['3M 400k']],
    ['30000 4', ['3万 or 百4']],
    ['30000 -4', ['3万-4']],
    ['1000000000000000000000001', ['1000000000000000000000千1']],
    ['34800', ['3万4800', '3万4千8百']],
    ['9 4', ['9-4', '9 - 4', '9 minus 4', '9 pens minus 4', '$9-$4', '9%-4%', '9*4', '9x4', '9 / 4', '9, 4', '9，4']],
    ['9 14 18', ['9,14,18']],
    ['2000000 500000', ['2 million, 500 thousand']],
    ['7', ['1. Add.\n2. It is 7.', '1) Add.\n2) Go on.\n7) is it', '## 2. The sum\n7',
      '| 1 | a |\n| **2** | 7 |', 'Cause 1: a\nRisk 1: b\n**Cause 2:** 7\nRisk 2: c', 'Why: (1) a, (2) b and (3) it is 7', '1、甲\n2、7', '（1）甲；（2）7',
      '1 - Add\n2 - See 7', '1️⃣ Add\n2️⃣ See 7', 'pages 4, 7 times', '2031-03-08,7', '7,2031-03-08']],
    ['1', ['| 1 | a |', 'Risk 1: a']],
    ['1 3', ['| 1 | a |\n| 3 | b |']],
    ['1 2', ['Risk 1: a\nCause 2: b', 'pens (1) and inks (2) in all']],
  ]))('%j holds %s', (text, values) => expect(valuesIn(text).join(' ')).toBe(values));

  // prettier-ignore
  test.each(Object.entries({
    fraction: ['3/8', '3⁄8', '2 3/8', '2½', '2 and a half', '8 tenths', '\\frac38', '\\dfrac {3} {8}', '\\frac{2 \\times 3}{1 + \\frac{7}{9} + 8}', '2\\frac{3}{8}'],
    power: ['3^8', '3 ^ 8', '3**8', '3⁸', '3^{1+8}', '3<sup>8</sup>', '3√8', '\\sqrt{1 + 8}', '3\\pi', 'sqrt(8)', '\\frac{\\text{a} 3}{8}', '\\sqrt{\\{ 3 \\} 8}'],
    'broken number': ['3**4**8', '34\u200b8', '12,345,67', '0.\\overline{3}', '007'],
    'date or time': ['2031-03-08', '2031-03-08T10:15:00Z', '8/3/2031', '8 March 2031', 'Mar. 8, 2031', '2031年3月8日', '10:15:30', "Q3 '31", 'Mar ’31', 'FY 31', 'FY2031/32'],
    identifier: ['3.8.1', 'v3.8', 'PO-348', 'x_3', '3f8a', '#348', 'q3.pdf', 'https://example.com/348', 'a8@example.com', '555-348-0100'],
    label: ['[3]', '[3, 8]', '[^3]', '【3†source】', 'p. 3', 'pp. 3 – 8', 'pages 3 and 8', 'steps 3 to 8', 'STEP 3', 'Table 3.8', '§ 3', '第3步', '### 3.8 Costs',
      'a.md:3-8', 'lines 3, 5, and 8', '(pp. 3, 8)', 'Sections 3 and 8', 'Section 3.1–3.8', '[Source 3]', '¶ 3', 'Seite 3'],
  }).flatMap(([kind, texts]) => texts.map((text) => [kind, text])))('no token in the %s %j', (_, text) => {
    expect(valuesIn(text)).toEqual([]);
  });

  test.each([
    ['9,14,18', 'tokens', ['9', '14', '18']],
    ['x = - 5', 'tokens', ['- 5']],
    ['So 3.8.1 and 12,345,67', 'labels', ['3.8.1']],
    ['So 3.8.1 and 12,345,67', 'compounds', ['12,345,67']],
    ['> 1. See a.md', 'labels', ['1']],
  ] as const)('%j has the %s %j', (text, kind, written) => {
    expect(readNumbers(text)[kind].map((span) => textAt(text, span))).toEqual(written);
  });

  test('keeps what was written beside the value', () => {
    const [money, length, share] = readNumbers('$3.4 million, 3.4m and 0.50 per cent').tokens;
    expect([money.unscaled?.toFixed(), money.places, money.percent]).toEqual(['3.4', -5, false]);
    expect([length.value.toFixed(), length.ifScaled?.toFixed()]).toEqual(['3.4', '3400000']);
    expect([share.places, share.percent]).toEqual([2, true]);
    expect(readNumbers('3.4e3 or 3万4千').tokens).toMatchObject([{ places: -2 }, { places: -3, percent: false }]);
  });
});

describe('any number, in any notation, in prose', () => {
  const group = (digits: string, mark: string) => digits.replace(/\B(?=(?:\d{3})+$)/g, mark);
  const point = (fraction: string, mark = '.') => fraction && mark + fraction;
  const shift = (text: string, zero: number) => text.replace(/\d/g, (digit) => String.fromCharCode(zero + +digit));
  type Notation = (whole: string, fraction: string) => string;
  const notations: Notation[] = [
    ...['', ',', ' ', '\u00a0', '\u202f', "'", '{,}', '\\,'].map(
      (mark): Notation =>
        (whole, fraction) =>
          group(whole, mark) + point(fraction),
    ),
    (whole, fraction) => whole.replace(/\B(?=(?:\d\d)*\d{3}$)/g, ',') + point(fraction),
    // Three digits after a lone comma would be grouping, so a fourth is added.
    (whole, fraction) => `${group(whole, '.')},${fraction.padEnd(fraction.length === 3 ? 4 : 1, '0')}`,
    (whole, fraction) => `${whole}.${fraction}00`,
    (whole, fraction) => `${whole[0]}${point(whole.slice(1) + fraction)}e${whole.length - 1}`,
    (whole, fraction) => shift(group(whole, '，') + point(fraction, '．'), 0xff10),
    (whole, fraction) => shift(whole + point(fraction, '٫'), 0x0660),
  ];
  const digits = (maxLength: number) => fc.string({ unit: fc.constantFrom(...'0123456789'), maxLength });
  const whole = digits(24).map((text) => BigInt(text).toString());
  const sign = fc.constantFrom('', '', '-', '−', '-$', 'minus ', 'negative ');
  // prettier-ignore
  const prose = fc.constantFrom(['', ''], ['It comes to ', '.'], ['So (', '), as asked'], ['🙂 **', '**!'], ['| sum | ', ' |'],
    ['\\boxed{', '}'], ['答案是：', '。'], ['Total:\n', ' kg\n'], ['x = ', ', I think']);
  const notation = fc.constantFrom(...notations);

  test('reads back exactly, at its own span', () => {
    fc.assert(
      fc.property(whole, digits(12), sign, notation, prose, (whole, fraction, sign, write, [before, after]) => {
        const written = sign + write(whole, fraction);
        const found = readNumbers(before + written + after).tokens;
        const value = new Decimal(`${sign && '-'}${whole}${point(fraction)}`).toFixed();
        expect(found.map(({ start, end, value }) => [start, end, value.toFixed()])).toEqual([
          [before.length, before.length + written.length, value],
        ]);
      }),
      { numRuns: 2000 },
    );
  });

  test('never yields a shorter number that it holds', () => {
    const positive = fc.bigInt(1n, 10n ** 9n).map(String);
    fc.assert(
      fc.property(positive, positive, notation, prose, (short, more, write, [before, after]) => {
        const longer = [write(more + short, ''), write(short + more, ''), write(short, more), write('0', short)];
        for (const written of longer) expect(valuesIn(before + written + after)).not.toContain(short);
      }),
    );
  });

  test('tokens of any text are in order, apart, and hold a digit', () => {
    const piece = fc.constantFrom(...'0159,.- e^/{}*\n万M', '\\frac{', ' million ', '× 10^', 'minus ');
    fc.assert(
      fc.property(fc.string({ unit: piece, maxLength: 30, size: 'max' }), (text) => {
        const { tokens } = readNumbers(text);
        const isSound = tokens.every(
          (token, at) => token.start >= (tokens[at - 1]?.end ?? 0) && /\d/.test(textAt(text, token)),
        );
        expect(isSound).toBe(true);
      }),
      { numRuns: 2000 },
    );
  });
});

describe('readTypedNumber', () => {
  // prettier-ignore
  test.each([
    ['€1.234,50', '1234.5'], ['-$5', '-5'], ['$-5', '-5'], ['+5', '5'], ['  3,5  ', '3.5'], ["CHF 1'200.50", '1200.5'], ['25 %', '25'],
    ['12 km/h', '12'], ['4.2M', '4200000'], ['1e-7', '0.0000001'], ['¥５００', '500'], ['2024', '2024'],
  ])('%j is %s', (typed, value) => expect(readTypedNumber(typed)?.value.toFixed()).toBe(value));

  test.each(['', 'five', '1/2', '5 or 6', 'about 5', '>5', '1.2.3', '1,5,7', '0x10', '2+2', '(5)', 'NaN'])(
    '%j is not one number',
    (typed) => expect(readTypedNumber(typed)).toBeNull(),
  );
});

// prettier-ignore
test.each([['2.5', 0, '3'], ['-2.5', 0, '-3'], ['1.005', 2, '1.01'], ['1250', -2, '1300'], ['1249', -2, '1200']])(
  '%s rounded to %i places is %s',
  (value, places, rounded) => expect(roundTo(new Decimal(value), places).toFixed()).toBe(rounded),
);

test('timesTenTo keeps every digit', () => {
  expect(timesTenTo(new Decimal(`0.${'7'.repeat(40)}`), 40).toFixed()).toBe('7'.repeat(40));
});
