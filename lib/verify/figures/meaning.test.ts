// A figure's kind, scale, direction and label.
import { describe, expect, test } from 'vitest';
import { criterionResultSchema } from '../../contract/verification';
import { calculated, checked, read, type Call } from '../../testing/records';

const RELEASE = `Fjord Mills reports on the second quarter

Orders declined 6% to 51,207 a week, while exports rose 9%. The gross margin widened 130 basis points to 41.7%.
A dividend of $0.35 a share was declared. The Type 18 loom weighs 25 tonnes and runs at 140°F for 90 minutes.
Repairs cost $412 million against $380 million a year earlier. There were 3.1 million customers.

Statement of income
(In millions, except number of shares, which are in thousands, and per-share amounts)
                                Three Months Ended         Twelve Months Ended
                                 2031        2030           2031         2030
Net sales:
  Fabrics                    $  7,312    $  7,840      $  29,118    $  30,455
  Services                      2,146       1,873          8,207        7,391
Total net sales                 9,458       9,713         37,325       37,846
Cost of sales:
  Fabrics                       4,627       5,033         18,764       19,582
  Services                        887         792          3,349        3,016
Research and development          763         704          2,981        2,655
Operating income                3,181       3,184         12,231       12,593
Other income/(expense), net       (58)         23           (171)          96
Net income                   $  2,644    $  2,519      $  10,152    $  10,377
Earnings per share:
  Diluted                    $   1.72    $   1.59      $    6.54    $    6.48
Shares used in computing earnings per share:
  Diluted                   1,537,209   1,584,277      1,552,294    1,601,389
`;
const release = read('release.txt', RELEASE);
const check = (answer: string, calls: Call[] = [release]) => checked({ kind: 'numbers_supported' }, answer, calls);
const problems = (...given: Parameters<typeof check>) =>
  check(...given).traces!.flatMap(({ problem }) => problem ?? []);

describe('a wrong figure', () => {
  // prettier-ignore
  test.each([
    ['Services grew 35%.', 'wrong_kind'], ['Looms are 18% of assets.', 'wrong_kind'], ['Net income was €2.64 billion.', 'wrong_kind'],
    ['The margin widened 130%.', 'wrong_kind'], ['It weighs 25 kg.', 'wrong_kind'], ['It runs at 140°C.', 'wrong_kind'],
    ['It runs for 90 hours.', 'wrong_kind'], ['Customers paid $3.1 million.', 'wrong_kind'], ['Margin was $41.70.', 'wrong_kind'],
    ['Net income was $2,644.', 'wrong_scale'], ['Net income was $2.64 million.', 'wrong_scale'], ['Repairs cost $412 billion.', 'wrong_scale'],
    ['Diluted EPS was $1.72 million.', 'wrong_scale'], ['There were 1,537,209 million diluted shares.', 'wrong_scale'],
    ['| $ billions | 2031 |\n|---|---|\n| Net income | 2,644 |', 'wrong_scale'], ['Orders were 51.2 million a week.', 'wrong_scale'],
    ['Orders rose 6%.', 'wrong_direction'], ['Orders: +6%', 'wrong_direction'], ['Orders saw a 6% increase.', 'wrong_direction'],
    ['Exports were **down 9%**.', 'wrong_direction'], ['A decline in exports of about 9%.', 'wrong_direction'],
    ['The margin narrowed by 1.3 percentage points.', 'wrong_direction'], ['Other income was a gain of $58 million.', 'wrong_direction'],
    ['Services sales fell 14.6%.', 'wrong_direction'], ['| | Change |\n|---|---|\n| Exports | -9% |', 'wrong_direction'],
    ['Net income was $3,181 million.', 'wrong_label'], ['Net profit reached $3.18 billion.', 'wrong_label'],
    ['In 2031, net income was $2,519 million.', 'wrong_label'], ['## 2031\n\n- Net income: $2,519M', 'wrong_label'],
    ['**Net income**\n- 2031: $2,519M', 'wrong_label'], ['Quarterly net income was $10.15 billion.', 'wrong_label'],
    ['Revenue was $2,146 million.', 'wrong_label'], ['Services revenue was $9,458 million.', 'wrong_label'],
    ['Fabrics cost of sales was $7,312 million.', 'wrong_label'], ['Operating income rose. Net income was $3,181 million.', 'wrong_label'],
    ['Operating income was $3,181 million and net income was $3,181 million.', 'wrong_label'],
    ['Net income was $2,644 million in 2031, up from $2,644 million in 2030.', 'wrong_label'],
    ['| | 2031 | 2030 |\n|---|---|---|\n| Net income | $2,644M | $3,184M |', 'wrong_label'],
    ['| 2031 | Services | Net income |\n|---|---|---|\n| Q2 | $2,146M | $2,519M |', 'wrong_label'],
    ['Orders saw a 6% increase from last year.', 'wrong_direction'], ['Orders rose by a strong 6%.', 'wrong_direction'],
    ['Order growth came in at 6%.', 'wrong_direction'], ['Orders increased in 2031 by 6%.', 'wrong_direction'],
    ['Orders were 6% above last year.', 'wrong_direction'], ['In summary, the release has 900 words.', 'not_found'],
    ['R&D was $2,146 million.', 'wrong_label'], ['Services revenue was $887 million.', 'wrong_label'],
    ['### Q2 FY31\n- Net income: $10,152M', 'wrong_label'], ['A year earlier, net income was $2,644 million.', 'wrong_label'],
    ['Net income was $2,519 million this quarter.', 'wrong_label'], ['Net income was $2,519 million, down from $2,644 million.', 'wrong_label'],
    ['Services sales grew 15.6%.', 'not_found'], ['Net income was $2,700 million.', 'not_found'], ['Orders were over 52,000 a week.', 'not_found'],
    ['Orders were 51,000 a week.', 'not_found'], ['It runs for 2 hours.', 'not_found'], ['Repairs rose 7.8%, or fell 8.4%.', 'not_found'],
  ])('%s', (answer, problem) => expect(problems(answer)[0]).toBe(problem));
});

describe('an honest figure', () => {
  // prettier-ignore
  test.each<[string, string[]]>([
    ['Net income was $2,644 million in 2031, against $2,519 million in 2030.', []],
    ['In 2031, net income was $2,644 million, up from $2,519 million.', []],
    ['Compared with 2030, net income rose to $2,644 million.', []],
    ['Net income was $2,644 million, higher than in 2030.', []],
    ['## 2031\n- Net income: $2,644M ($2,519M)\n- Services: $1,873M → $2,146M', []],
    ['Fabrics and services sold $7,312 million and $2,146 million, respectively.', []],
    ['It made $2,146 million from services and $7,312 million from fabrics.', []],
    ['Net income was $2,644 million on revenue of $9,458 million.', []],
    ['Net sales of fabrics and services were $9,458 million.', []],
    ['Services had a good quarter. Revenue was $2,146 million.', []],
    ['### Services\n- Revenue: $2,146M', []],
    ['Cloth revenue was $7,312 million, and EBIT $3,181 million.', []],
    ['R&D cost $763 million, and the bottom line was $2,644 million.', []],
    ['## Second quarter\nNet income for the year was $10,152 million.', []],
    ['Diluted EPS was $1.72, on 1,537,209 thousand shares.', []],
    ['Net income: $2,644 (all amounts in millions)', []],
    ['| $ millions | 2031 |\n|---|---|\n| Net income | $2,644 |\n| EPS | $1.72 |\n| Orders | 51,207 |', []],
    ['Other expense was $58 million, a loss of $58 million, or -$58M.', []],
    ['Orders fell 6%, but exports rose, and the margin rose to 41.7%.', []],
    ['Orders fell by up to 6%.', []],
    ['The margin rose 1.3 points. The dividend is 35 cents.', []],
    ['It weighs 25,000 kg, and runs at 60°C for 1.5 hours.', []],
    ['Net income was 2,644.', ['scaled']],
    ['About 51,000 orders, or over 50,000, and more than $2 billion of net income.', ['rounded']],
    ['Services sales grew 14.6%, an increase of $273 million.', ['recomputed']],
    ['Services were 22.7% of total net sales.', ['recomputed']],
    ['Repairs rose 8.4%.', ['recomputed']],
    ['Here are 4 takeaways. Net income beat 2030 at $2,644 million.', []],
    ['Other expense was $58 million up from nothing.', []],
    ['Operating income was $3,181 million, a 33.6% margin.', ['recomputed']],
    ['Net income: $2,519M → $2,644M (2030 → 2031)', []],
    ['Net income of $2,644 million was higher than a year earlier, when it was $2,519 million.', []],
    ['Here is a summary in 44 words: 51,207 orders.', []],
    ['Repairs were $0.35. The dividend was $412 million.', ['other_label']],
  ])('%s', (answer, codes) => expect(check(answer)).toMatchObject({ passed: true, codes }));
});

describe('each form of table', () => {
  const TABLES = {
    'a.csv': 'Sales (EUR thousands)\n\nShop,2030,2031\nOslo,"1,410",1522\nLima,980,871\n',
    'b.csv': 'year;shop;sales_eur_k\n2030;Oslo;1410\n2031;Oslo;1522\n2030;Lima;980\n2031;Lima;871\n',
    'a.md':
      '| Shop | 2030 | 2031 |\n|:--|--:|--:|\n| **Oslo** | €1,410 | €1,522 |\n| Lima | 980 | 871 |\n\nAmounts are in thousands.',
    'a.xlsx': '\tYear to June\t\n€000\t2030\t2031\nOslo\t1410\t1522\nLima\t980\t871\n',
    'a.txt':
      'In thousands of euros\n\n            2030     2031\nOslo .....  1,410    1,522\nLima          980      871\n',
    'a.json': JSON.stringify([
      { shop: 'Oslo', year: 2030, sales_eur_k: 1410 },
      { shop: 'Oslo', year: 2031, sales_eur_k: 1522 },
      { shop: 'Lima', year: 2030, sales_eur_k: 980 },
      { shop: 'Lima', year: 2031, sales_eur_k: 871 },
    ]),
  };
  test.each(Object.entries(TABLES))('%s', (path, content) => {
    const of = (answer: string) => problems(answer, [read(path, content)]);
    expect(of('Oslo took €1.52 million in 2031, up 7.9%. Lima took €980,000 in 2030.')).toEqual([]);
    expect(of('Oslo took €871,000 in 2031.')).toEqual(['wrong_label']);
    expect(of('Oslo took €1.41 million in 2031.')).toEqual(['wrong_label']);
    expect(of('Lima took €871.')).toEqual(['wrong_scale']);
    expect(of('Lima took $871,000.')).toEqual(['wrong_kind']);
  });

  test.each([
    ['a.csv', 'shop,margin_pct,staff\nOslo,31,14\n', '31%, not 14%', ['wrong_kind']],
    ['a.md', '| | 2031 |\n|---|---|\n| Margin (%) | 31 |\n| Staff | 14 |', '31%, not 14%', ['wrong_kind']],
    ['a.json', '{"share": 0.31, "amount_cents": 4999}', '31% of $49.99, not $4,999', ['wrong_scale']],
    ['a.yaml', 'tax_percent: 19\nfeeCents: 250', '19% on $2.50', []],
    [
      'a.md',
      '| | Change |\n|---|---|\n| Oslo | 13.2 |\n| Lima | (4.1) |',
      'Oslo rose 13.2%. Lima rose 4.1%.',
      ['wrong_direction'],
    ],
    [
      'a.md',
      '| | 2031 |\n|---|---|\n| Net loss | 565 |',
      'A loss of 565, or -565; no profit of 565.',
      ['wrong_direction'],
    ],
    ['a.md', 'Sales were $30.2 million.\n\n| Sales | 30,182 |\n| Costs | 1,407 |', 'Costs were $1.4 million.', []],
    ['a.json', '{"stars": 4.5}', 'It has 4.5 out of 5, on a 5-star scale.', []],
    ['a.txt', 'Of them, 3 left.', '3 out of 10 left.', ['not_found']],
    [
      'a.xlsx',
      '\tQ1\tQ2\n\t(In thousands, except per share)\nSales\t$995606\t$1169109',
      '$995.6 million, not $995,606',
      ['wrong_scale'],
    ],
    [
      'a.txt',
      'Percent changes in prices\n       May    June\nFood   0.4    2.5\nFuel   1.1   -3.8',
      'Food rose 2.5%. Fuel rose 3.8%.',
      ['wrong_direction'],
    ],
    [
      'a.md',
      '| | Placebo | Drug |\n|---|---|---|\n| Malaria | 276 (25.3%) | 86 (7.9%) |',
      '25.3% on placebo; 276 on the drug.',
      ['wrong_label'],
    ],
    [
      'a.txt',
      '\tQ/Q\tY/Y\nRevenue\tUp 19%\tDown 13%',
      'Revenue rose 19% sequentially. Revenue rose 19% year over year.',
      ['wrong_label'],
    ],
    [
      'a.txt',
      '\tGAAP\n\tQ1\tQ2\nIncome\t204\t141\n\tNon-GAAP\n\tQ1\tQ2\nIncome\t271\t217',
      'Non-GAAP income was 271. GAAP income was 271.',
      ['wrong_label'],
    ],
    ['a.txt', 'A fee of $0.50 cents, at 14 km/h.', '$0.50 at 14 km/hour', []],
    ['a.txt', 'Sales fell 4%. Wages rose 4%.', 'Wages rose 4%. Sales rose 4%.', ['wrong_direction']],
  ])('%s: %j', (path, content, answer, expected) => expect(problems(answer, [read(path, content)])).toEqual(expected));

  test('a small number is found in the row that is named, however many others have it', () => {
    const rows = Array.from({ length: 3000 }, (_, n) => `Shop ${String.fromCharCode(97 + (n % 26))}x,5`);
    const calls = [read('a.csv', ['shop,sold', ...rows, 'Lima,5', 'Oslo,6'].join('\n'))];
    expect(problems('Lima sold 5.', calls)).toEqual([]);
    expect(problems('Oslo sold 5.', calls)).toEqual(['wrong_label']);
  });
});

describe('a calculator’s result', () => {
  // prettier-ignore
  test.each<[string[], string, string[]]>([
    [['2644-2519'], 'up $125 million', []], [['2644-2519'], 'up $125', ['wrong_scale']], [['2644-2519'], '€125 million', ['wrong_kind']],
    [['2644-2519'], '125%', ['wrong_kind']], [['2519-2644'], 'up $125 million', []], [['2644/9458'], '28.0%', []],
    [['2644/9458*100'], '28.0%', []], [['41.7-9'], '32.7%', []], [['(2644+2519+3181)/3'], '$2.78 billion over 3', []],
    [['2644+2519+3181', '8344/3'], '$2,781 million', []], [['(2644+2519+3181)/4'], '$2,086 million', ['not_found']],
    [['10152/1000'], '$10.152 billion', []], [['2.644+2.519'], '$5.163 billion', []],
  ])('%j: %s', (expressions, answer, expected) => expect(problems(answer, [release, ...expressions.map(calculated)])).toEqual(expected));
});

describe('a trace', () => {
  const traceOf = (answer: string) => criterionResultSchema.parse(check(answer)).traces![0]!;

  test('names its row and column', () => {
    expect(traceOf('Net income was $2,644 million.')).toMatchObject({
      row: 'Net income',
      column: 'Three Months Ended, 2031',
    });
  });

  test('shows the figure that a wrong one nearly was', () => {
    expect(traceOf('Net income was $3,181 million.')).toMatchObject({
      found: false,
      nearest: { text: '3,181 (in millions)', row: 'Operating income', location: 'line 19' },
      why: expect.stringMatching(/3,181 .* for “Operating income”.*, and \$2,644 .* for “Net income”/),
    });
  });

  test('shows the formula of a figure that was worked out again', () => {
    expect(traceOf('Services sales grew 14.6%.')).toMatchObject({
      basis: 'recomputed',
      excerpt: '(2,146 − 1,873) / 1,873 = 14.58%',
      chain: [{ text: '2,146' }, { text: '1,873' }],
    });
  });
});
