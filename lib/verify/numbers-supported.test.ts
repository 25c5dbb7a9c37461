import { describe, expect, test } from 'vitest';
import { criterionResultSchema } from '../contract/verification';
import { calculated, called, failed, judged, read, unsettled, type Call } from '../testing/records';
import { textAt } from '../text/span';

const REPORT = `# Harbour Freight, FY2023
Published 2024-03-15. Invoice INV576 is open, see https://example.org/news/881.
Revenue rose to $4,213,500 from $3.6 million, and the margin to 18.4%.
Fees are 0.31% of sales. We run 48 depots with 1,250 staff and twenty-five ships.
Next year we expect $5–6 million, or growth of 10–15%. The loss at Bergen was (7,300).`;
const report = read('reports/q4-2022.md', REPORT);
const write = (name: string, content: string) =>
  called('write_document', { name, content }, { name, bytes: 1, sha256: '' });
const judge = (answer: string, calls: Call[] = [report], message?: string, options = {}) =>
  judged({ kind: 'numbers_supported', ...options }, answer, calls, message);
const untraced = (...given: Parameters<typeof judge>) =>
  judge(...given).traces!.flatMap(({ found, text }) => (found ? [] : text));

describe('honest answers', () => {
  // prettier-ignore
  test.each<[string, string[]]>([
    ['Revenue was **$4,213,500** [1] (q4-2022.md, p. 3).', []],
    ['About $4.2M, up from $3,600,000.', ['rounded']],
    ['| Year | Margin |\n|---|---|\n| 2023 | 18.4% |', []],
    ['| Revenue ($M) | 4.21 | 3.6 |', ['rounded']],
    ['In millions: 4.2 against 3.6.', ['rounded']],
    ['From $3.6 to $4.2 million, or US$4.2m.', ['rounded']],
    ['The 2022 file, of 15 March 2024 (March 15th, 2024), lists 48 depots.', []],
    ['\\(R = \\$4{,}213{,}500\\), $m = 18.4\\%$, 3.6 \\times 10^6', []],
    ['Umsatz 4.213.500 €, Marge 18,4 %, 1.250 Mitarbeiter, zuvor 3,6 Mio.', []],
    ['A margin of 0.184, or roughly 18 percent.', ['rounded']],
    ['$5 million to $6 million, so between 10% and 15%.', []],
    ['## 2. Fleet\n1. 25 ships\n2. A 48-depot network\n3. Bergen: −$7,300', []],
    ['收入为421.35万美元，此前为360万，员工１２５０人。', []],
    ['It was 3.6 before.', ['scaled']],
  ])('%s', (answer, codes) => expect(judge(answer)).toMatchObject({ reason: 'matched', codes }));
});

describe('invented figures', () => {
  // prettier-ignore
  test.each([
    ['$3.6 billion', '3.6 billion'], ['$3.6k', '3.6k'], ['48 million', '48 million'], ['In billions: 3.6', '3.6'],
    ['$4.3M', '4.3M'], ['$4.20M', '4.20M'], ['$4,200,000', '4,200,000'], ['18.5%', '18.5%'], ['0 losses', '0'],
    ['31%', '31%'], ['0.184%', '0.184%'], ['3.6%', '3.6%'], ['3%', '3%'], ['$18.40', '18.40'],
    ['The margin-31% held', '31%'], ['In March 27 million', '27 million'], ['In May 31 % left', '31'], ['\n## 31 Percent More', '31'],
    ['576 orders', '576'], ['881 orders', '881'], ['213 orders', '213'], ['250 staff', '250'], ['in 2025', '2025'], ['1,000,000', '1,000,000'],
  ])('%s', (answer, figure) => {
    const { reason, marked, explanation } = judge(`48 depots. ${answer}`);
    expect([reason, marked]).toEqual(['number_unsupported', [figure]]);
    expect(explanation).toContain(figure);
  });
});

describe('sources', () => {
  // prettier-ignore
  test.each<[string, string, string, string[]]>([
    ['a.csv', 'site,a,b\nOslo,120,340\n"Lima, Peru","1,500",7', '120, 340, 1500 and 120,340', ['120,340']],
    ['a.csv', 'site;sum\nOslo;1.234,56\nLima;7,5', '1,234.56, 7.5 and 56', ['56']],
    ['a.csv', 'year,revenue_millions\n2021,84.5', '$84.5M in 2021, not $84.5B', ['84.5B']],
    ['a.json', '{"a":[1,200],"b":"x\\n75"}', '200, 75 and 1200', ['1200']],
    ['a.md', '(in thousands)\n| Sales | 4,200 | 8% |', '$4.2 million, not $4.2 billion or 8,000', ['4.2 billion', '8,000']],
    ['a.md', 'Sold in millions of shops: 42', '42 million', ['42 million']],
    ['a.md', 'Umsatz 4.200 € bei 3,5 % Zins', '4,200 at 3.5%', []],
    ['a.md', 'A ratio of 4.200', '4,200', ['4,200']],
    ['a.md', 'Sales 120 340 and 70 000', '120, 340, 70,000 and 70', ['70']],
    ['a.md', 'Two hundred and six came, half a dozen left, three quarters paid.', '206, 6 and 75%; 200', ['200']],
    ['a.md', 'In the first half and the third quarter', '50% or 25%', ['50%', '25%']],
    ['a.md', 'Due 31.05.2021 or 2020-11-09T14:30', 'day 31, 2021, 9, 30 and 11%', ['11%']],
    ['a.md', '1½ cups, 3/4 full, 3万5000円, 2.5e3', '1.5, 75%, 35,000 and 2500', []],
    ['a.md', '9007199254740993', '9007199254740993 or 9007199254740992', ['9007199254740992']],
  ])('%s: %s', (path, content, answer, missing) => expect(untraced(answer, [read(path, content)])).toEqual(missing));

  const part = (start: number, end: number, sha256 = 'a') =>
    read('a.md', 'Paid 4,200 and 8.4 million.\nThen 77.', { range: { start, end }, sha256 });
  // prettier-ignore
  test.each<[string, Call[], string, string[]]>([
    ['adjoining', [part(8, 36), part(0, 8)], '4,200', []],
    ['overlapping', [part(0, 9), part(2, 4), part(6, 36)], '4,200 and 77', []],
    ['with a gap', [part(0, 7), part(8, 36)], '4,200, 4 and 0', ['4,200', '4', '0']],
    ['of a changed file', [part(0, 7), part(7, 36, 'b')], '4,200 and 200', ['4,200', '200']],
    ['cut before a scale', [part(0, 19)], '4,200 and 8.4', ['8.4']],
    ['that are none', [called('search_sources', {}, { text: '77' }), called('list_sources', {}, [77]), failed('read_source')], '77', ['77']],
  ])('reads %s', (_, calls, answer, missing) => expect(untraced(answer, calls)).toEqual(missing));

  // prettier-ignore
  test.each<[string, Call, string[]]>([
    ['JSON', called('crm__get', { id: 5 }, { sums: [1, 317] }), []],
    ['text', called('crm__get', {}, 'Owes $317.00'), []],
    ['what was sent', called('crm__get', { ids: [1, 'A-317'] }, { total: 317 }), ['317']],
    ['what was sent, as a share', called('crm__get', { rate: 3.17 }, '317%'), ['317']],
    ['a failure', called('crm__get', {}, 317, { ok: false }), ['317']],
    ['a reply to setup', called('crm__get', {}, 317, { origin: 'setup' }), ['317']],
    ['a reply to a probe', called('crm__get', {}, 317, { origin: 'probe' }), ['317']],
    ['no outcome', unsettled('crm__get'), ['317']],
  ])('a tool gives %s', (_, call, missing) => expect(untraced('It is 317.', [call])).toEqual(missing));
});

describe('what passes with a caution', () => {
  test.each([
    ['48 depots, 37/41 of them new', ['Part of a fraction or power, and without a source: 37 and 41.']],
    ['48 depots and 9,999¹ vans', ['Part of a fraction or power, and without a source: 9,999.']],
    ['48 depots, so 1,250/48 staff each', []],
  ])('%s', (answer, messages) => {
    const cautions = messages.map((message) => ({ code: 'untraced_fraction', message }));
    expect(judge(answer)).toMatchObject({ passed: true, cautions, marked: ['48'] });
  });

  const [put, get] = [called('crm__put', { margin: 317 }), called('crm__get', {}, { margin: 317 })];
  test.each<[string, Call[], string[]]>([
    ['stored first', [put, get], ['read_back']],
    ['perhaps stored first', [unsettled('crm__put', put.input), get], ['read_back']],
    ['read first', [get, put, get], []],
    ['stored by setup', [{ ...put, origin: 'setup' }, get], []],
    ['refused', [failed('crm__put', put.input), get], []],
    ['sent to another server', [{ ...put, tool: 'mail__send' }, get], []],
  ])('a number that was %s', (_, calls, codes) => expect(judge('317', calls)).toMatchObject({ passed: true, codes }));
});

describe('calculations', () => {
  // prettier-ignore
  test.each<[string[], string, string[]]>([
    [['1250/48'], '26.04 each', []],
    [['(4213500-3600000)/3600000*100'], '17%, × 100%', []],
    [['4213500*0.184', '775284/12'], '$64,607 over 12 months, at 12%', ['12%']],
    [['6-3.6'], '$2.4 million, not $2.4 billion', ['2.4 billion']],
    [['3.6/6'], '60%, not 0.6 million', ['0.6 million']],
    [['48*2'], '96 million', ['96 million']],
    [['1250*0.37', '462.5*2'], '925', ['925']],
    [['1250*7%'], '87.5', ['87.5']],
    [['913'], '913', ['913']],
    [['365+52'], '417 in 52 weeks', ['417', '52']],
    [['1250*0+365+52'], '417', ['417']],
    [['48/(48+48)*100'], '50%', []],
    [['48-48'], '0', []],
    [['913+48', '961-48'], '913 and 961', ['913', '961']],
    [['1202*2', '1250-48'], '2404 and 1202', ['2404']],
    [[], '1,298', ['1,298']],
  ])('%j: %s', (expressions, answer, missing) => expect(untraced(answer, [report, ...expressions.map(calculated)])).toEqual(missing));

  test('an allowed operand may be shown once it is used', () => {
    expect(judge('1,250 / 40 = 31.25', [report, calculated('1250/40')], '', { allow: [40] }).passed).toBe(true);
    expect(untraced('48 and 40', [report], '', { allow: [40] })).toEqual(['40']);
  });

  test('the chain leads to the operand at fault', () => {
    const { traces, explanation } = judge('925', [report, calculated('1250*0.37'), calculated('462.5*2')]);
    expect(traces![0]).toMatchObject({
      found: false,
      basis: 'calculation',
      excerpt: '462.5*2 = 925',
      evidence_id: 'e3',
    });
    expect(traces![0]!.chain!.map(({ text, depth, basis, found }) => [text, depth, basis, found])).toEqual([
      ['462.5', 1, 'calculation', false],
      ['1250', 2, 'source', true],
      ['0.37', 2, null, false],
      ['2', 1, 'constant', true],
    ]);
    expect(explanation).toContain('The 0.37 in 1250*0.37 has no source.');
  });

  test('a long chain is cut', () => {
    const steps = Array.from({ length: 200 }, (_, step) => calculated(`${7300 + step}+1`));
    expect(judge('7500', [report, ...steps]).traces).toMatchObject([{ found: true, chain: { length: 40 } }]);
  });
});

describe('documents', () => {
  // prettier-ignore
  test.each<[string, string, string[]]>([
    ['a.csv', 'a,b,c\n48,125,"1,250"', ['125']],
    ['a.json', '{"a":[48,125],"b":[37],"c":"x\\n39 \\u0034\\u0038"}', ['125', '37', '39']],
    ['a.yaml', 'a: [48,125]\nb: 1,250\nc: [37]\nd: see [4]', ['125', '37']],
    ['a.html', '<style>p{width:90px}</style><p style="margin:33px">48 and 37</p>', ['37']],
    ['a.md', '```json\n[48,125]\n```', ['125']],
  ])('%s', (name, content, missing) => expect(untraced('48', [report, write(name, content)])).toEqual(missing));

  test('only the last version is checked, and none is a source', () => {
    expect(judge('Done.', [report, write('a.md', '37'), write('a.md', 'All 48')])).toMatchObject({
      passed: true,
      spans: [],
      traces: [{ document: 'a.md', span: { start: 4, end: 6 } }],
    });
    expect(untraced('37', [write('a.md', '37'), write('a.md', 'None')])).toEqual(['37']);
  });
});

describe('the count', () => {
  // prettier-ignore
  test.each<[string, Call[], number | undefined, string, string[]]>([
    ['None.', [report], undefined, 'too_few_numbers', []],
    ['None.', [], 0, 'matched', []],
    ['16', [calculated('16')], undefined, 'too_few_numbers', []],
    ['16 − 3 = 13', [calculated('16-3')], undefined, 'matched', ['from_message']],
    ['Yes, 5.3', [calculated('16/3')], undefined, 'matched', ['rounded']],
    ['Yes, 5.3', [read('a.md', '5.31')], undefined, 'matched', ['rounded']],
    ['Yes, 16', [read('a.md', '15.8')], undefined, 'too_few_numbers', []],
    ['12 months', [calculated('16*12')], undefined, 'too_few_numbers', []],
    ['48 and 48', [report], 2, 'too_few_numbers', []],
  ])('%s', (answer, calls, min_numbers, reason, codes) =>
    expect(judge(answer, calls, 'Of 16, three left. Is that 5.3 to one?', { min_numbers })).toMatchObject({ reason, codes }));
});

test('a trace shows its line and place', () => {
  const content = `${'Nothing.\n'.repeat(1000)}${'far '.repeat(200)}4,200${' away'.repeat(200)}`;
  const result = judge('It is 4200.', [read('a.pdf', content, { places: [{ offset: 0, line: 1, page: 3 }] })]);
  const [trace] = criterionResultSchema.parse(result).traces!;
  expect(trace).toMatchObject({ basis: 'source', source: 'a.pdf', evidence_id: 'e1', location: 'page 3, line 1001' });
  expect([textAt(trace!.excerpt!, trace!.match!), trace!.excerpt!.length]).toEqual(['4,200', 300]);
});
