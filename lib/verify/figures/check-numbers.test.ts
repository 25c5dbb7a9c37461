import { describe, expect, test } from 'vitest';
import { criterionResultSchema } from '../../contract/verification';
import { calculated, called, failed, checked, read, unsettled, type Call } from '../../testing/records';
import { textAt } from '../../text/span';

const REPORT = `# Harbour Freight, FY2023
Published 2024-03-15. Invoice INV576 is open, see https://example.org/news/881.
Revenue rose to $4,213,500 from $3.6 million, and the margin to 18.4%.
Fees are 0.31% of sales. We run 48 depots with 1,250 staff and twenty-five ships.
Next year we expect $5–6 million, or growth of 10–15%. The loss at Bergen was (7,300).`;
const report = read('reports/q4-2022.md', REPORT);
const write = (name: string, content: string) =>
  called('write_document', { name, content }, { name, bytes: 1, sha256: '' });
const check = (answer: string, calls: Call[] = [report], message?: string, options = {}) =>
  checked({ kind: 'numbers_supported', ...options }, answer, calls, message);
const untraced = (...given: Parameters<typeof check>) =>
  check(...given).traces!.flatMap(({ found, text }) => (found ? [] : text));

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
    ['Umsatz 4.213.500 $, Marge 18,4 %, 1.250 Mitarbeiter, zuvor 3,6 Mio.', []],
    ['A margin of 0.184, or roughly 18 percent.', ['rounded']],
    ['$5 million to $6 million, so between 10% and 15%.', []],
    ['## 2. Fleet\n1. 25 ships\n2. A 48-depot network\n3. Bergen: −$7,300', []],
    ['收入为421.35万美元，此前为360万，员工１２５０人。', []],
    ['It was 3.6 before.', ['scaled']],
    ['| # | Q4 \'23 |\n|---|---|\n| 1 | 18.4% |\n| 2 | **$3.6**M |\n\n(q4-2022.md:3-4; lines 3, 4, and 9)', []],
    ['**Finding 1:** 48 depots\n**Finding 2:** 25 ships', []],
    ['Zuvor 3.600 Tsd. Euro.', []],
    ['Sales were 3.6m, or 4.2m now.', ['rounded']],
  ])('%s', (answer, codes) => expect(check(answer)).toMatchObject({ reason: 'matched', codes }));
});

describe('invented figures', () => {
  // prettier-ignore
  test.each([
    ['$3.6 billion', '3.6 billion'], ['$3.6k', '3.6k'], ['48 million', '48 million'], ['In billions: 3.6', '3.6'],
    ['$4.3M', '4.3M'], ['$4.20M', '4.20M'], ['$4,200,000', '4,200,000'], ['18.5%', '18.5%'], ['0 losses', '0'],
    ['31%', '31%'], ['0.184%', '0.184%'], ['3.6%', '3.6%'], ['3%', '3%'], ['$18.40', '18.40'],
    ['The margin-31% held', '31%'], ['In March 27 million', '27 million'], ['In May 31 % left', '31'], ['\n## 31 Percent More', '31'],
    ['576 orders', '576'], ['881 orders', '881'], ['213 orders', '213'], ['250 staff', '250'], ['in 2025', '2025'], ['1,000,000', '1,000,000'],
    ['**$3.6**B', '3.6**B'], ['$3.6+ billion', '3.6+ billion'], ['3,6 млрд', '3,6 млрд'], ['1.250 staff', '1.250'], ['In millions: 48 thousand', '48 thousand'],
  ])('%s', (answer, figure) => {
    const { reason, marked, explanation } = check(`48 depots. ${answer}`);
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
    ['a.md', 'In Millionen Läden, en millions de magasins: 42', '42 million', ['42 million']],
    ['a.md', 'Umsatz 4.200 € bei 3,5 % Zins', '4,200 at 3.5%', []],
    ['a.md', 'A ratio of 4.200', '4,200', ['4,200']],
    ['a.md', 'Sales 120 340 and 70 000', '120, 340, 70,000 and 70', ['70']],
    ['a.md', 'Two hundred and six came, half a dozen left, three quarters paid.', '206, 6 and 75%; 200', ['200']],
    ['a.md', 'In the first half and the third quarter', '50% or 25%', ['50%', '25%']],
    ['a.md', 'Due 31.05.2021 or 2020-11-09T14:30', 'day 31, 2021, 9, 30 and 11%', ['11%']],
    ['a.md', '1½ cups, 3/4 full, 3万5000円, 2.5e3', '1.5, 75%, 35,000 and 2500', []],
    ['a.md', '9007199254740993', '9007199254740993 or 9007199254740992', ['9007199254740992']],
    ['a.md', '9007199254740993 or 9007199254740992', '9007199254740992', []],
    ['a.md', 'Angaben in TEUR\nUmsatz 4.200', '€4.2 million', []],
    ['a.md', 'Angaben in Milliarden\nUmsatz 42', '42 billion, not 42 million', ['42 million']],
    ['a.md', '(en millions) 42\n(₹ in crore) 43\nin lakhs 44\n$ mn 45', '42M, 430M, 4.4M, 45M; 43M', ['43M']],
    ['a.md', '1.234.567 Kunden, 4.200 Läden, 1234.567 t', '4,200 and 1234567.5', ['1234567.5']],
    ['a.md', 'Sales (in millions), staff (in thousands)\n42\n(in billions)\n43', '42M, 42k, 43B; 43M', ['43M']],
    ['a.md', 'It cost 5 € million; 42 came', '42 million', ['42 million']],
    ['a.md', 'In 2021 (in millions): 42', '42 million', []],
    ['a.md', `${'-'.repeat(5000)}(in millions) 41${'-'.repeat(4000)} 42`, '41M and 42M', ['42M']],
    ['a.md', `(in millions)\n${'-'.repeat(4000)} 42`, '42M', ['42M']],
    ['a.csv', `(in millions)\nshop,sum\n${'Oslo,1\n'.repeat(1000)}Lima,42`, '42M', []],
    ['a.csv', `a\n(in millions)\n${'-'.repeat(4000)} 42`, '42M', ['42M']],
    ['a.md', 'From 2020 to 5 million, or 3 to $4m', '2,020 million and 3 million', ['2,020 million']],
    ['a.csv', 'a;b\n\n \n\t\n \n1,5;2', '1.5', []],
    ['a.csv', 'a,b\n"x","1,500"\n"y;z",120,340', '1500, 120, 340; 500', ['500']],
    ['a.jsonl', '{"a":[120,340]}', '340; 120,340', ['120,340']],
    ['a.json', '{"a":"1,200"}', '1200; 200', ['200']],
    ['a.json', '{"a":"5\\" by 1,200"}', '1200; 200', ['200']],
    ['a.csv', 'a,b\n"1,500","2,600"', '1500, 2600; 600', ['600']],
    ['a.csv', 'a;b,c\n120,340', '340', []],
    ['a.md', '6万60000', '120,000', ['120,000']],
    ['a.md', '6万10000', '70,000', ['70,000']],
    ['a.md', 'Oslo,120,340 at 1.2.3', '$340; 1.2', ['1.2']],
    ['a.md', 'So 7/8 and 2.5e13', '7.0, $8; 13', ['13']],
    ['a.md', 'Due 2021-05-31', '2.02k', ['2.02k']],
    ['a.yaml', `a: ["1,200", 120,340]\nb: 1,300\n${'#'.repeat(50)}\nc: x [1,400]`, '1200, 340, 1300, 1400; 200', ['200']],
    ['a.xml', '<?xml version="1.5"?><p size="42"/>', '42 and 1.5', ['1.5']],
    ['a.xml', '<shop size="42"/>', '42', []],
    ['a.md', 'Oslo,120,340 and 12,15,18 and 1,5000,600 and 12,345,67', '340, 15, 5000; 345', ['345']],
    ['a.md', 'Due 31.05.2021, code 007, version 1.22.3', '7 and $31; 22', ['31', '22']],
    ['a.md', '2 million 500 thousand, 3亿4万5千, 6万70000, 8万0', '2,500,000, 300,045,000, 60,000, 80,000; 130,000', ['130,000']],
    ['a.md', '2.5e3 and 7/4 and 5/5 and ¾', '1.75, 3, 4; 1.0', ['1.75', '1.0']],
    ['a.md', '2.5e9', '9', ['9']],
    ['a.md', 'FY24, the third, March 31, AB-2031%, A-2019', '2024, 2019; 3%, 30 and $2031', ['3%', '30', '2031']],
    ['a.md', 'Up 14.6 and 16.1', '15, 16 and 14', ['14']],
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
    ['text with grouping', called('crm__get', {}, 'Owes 1,317'), ['317']],
    ['JSON with a line break', called('crm__get', {}, { note: 'Owes\n317' }), []],
    ['text beside its structure', called('crm__get', {}, {}, { text: 'Owes 317' }), []],
    ['a reply cut in a number', called('crm__get', {}, `${'-'.repeat(300)} 317`, { truncated: true }), ['317']],
    ['a reply cut later', called('crm__get', {}, `317 and ${'x'.repeat(300)}`, { truncated: true }), []],
  ])('a tool gives %s', (_, call, missing) => expect(untraced('It is 317.', [call])).toEqual(missing));
});

describe('what passes with a caution', () => {
  test.each([
    ['48 depots, 37/41 of them new', ['Part of a fraction or power, and without a source: 37 and 41.']],
    ['48 depots and 9,999¹ vans', ['Part of a fraction or power, and without a source: 9,999.']],
    ['48 depots, so 1,250/48 staff each', []],
  ])('%s', (answer, messages) => {
    const cautions = messages.map((message) => ({ code: 'untraced_fraction', message }));
    expect(check(answer)).toMatchObject({ passed: true, cautions, marked: ['48'] });
  });

  test.each([
    ['(in millions)\n42', []],
    ['42', []],
  ])('a table in millions, shown as %j', (answer, codes) => {
    expect(check(answer, [read('a.md', '(in millions)\n42')])).toMatchObject({ passed: true, codes });
  });

  test('what was rounded is easy to read', () => {
    const { cautions } = check('$4.2M, 44% and 0.001', [read('a.md', '4213500.5, 0.440349410822795, 0.00123456789')]);
    expect(cautions[0].message).toBe('Rounded: 4.2M from 4,213,500.5, 44% from 0.440349… and 0.001 from 0.00123456….');
  });

  test('a rounded operand, however deep', () => {
    const { cautions } = check('108', [report, calculated('18*2'), calculated('36+24+48')]);
    expect(cautions).toEqual([{ code: 'rounded', message: 'Rounded: 18 from 18.4.' }]);
  });

  const [put, get] = [called('crm__put', { margin: 317 }), called('crm__get', {}, { margin: 317 })];
  test.each<[string, Call[], string[]]>([
    ['stored first', [put, get], ['read_back']],
    ['perhaps stored first', [unsettled('crm__put', put.input), get], ['read_back']],
    ['read first', [get, put, get], []],
    ['stored first, and again', [put, get, put], ['read_back']],
    ['not sent at all', [called('crm__put', { id: 5 }), get], []],
    ['also in a file', [put, read('a.md', '317')], []],
    ['stored by setup', [{ ...put, origin: 'setup' }, get], []],
    ['refused', [failed('crm__put', put.input), get], []],
    ['sent to another server', [{ ...put, tool: 'mail__send' }, get], []],
  ])('a number that was %s', (_, calls, codes) => expect(check('317', calls)).toMatchObject({ passed: true, codes }));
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
    [['0.184-0.0031'], '18.09 percentage points, 18.09 pp', []],
    [['-3.6+6'], '2.4 million', []],
    [['6+48'], '54 million', ['54 million']],
    [['3.6*6/5'], '4.32 million', []],
    [['48*3.6/6'], '28.8 million', ['28.8 million']],
    [['max(3.6, 48)'], '48 million', ['48 million']],
    [['3.6*48'], '172.8 million', []],
    [['3.6/12'], '0.3 million', []],
    [['3.6*2^2'], '14.4 million', []],
    [['3.6^2'], '12.96 million', ['12.96 million']],
    [['3.6^2*6'], '77.76 million', ['77.76 million']],
    [['round(3.6/7, 2)'], '0.51 million', []],
    [['max(3.6, 48)+48'], '96 million', ['96 million']],
    [['sqrt(3.6)'], '1.897 million', ['1.897 million']],
    [['-1250*0+365+52'], '417', ['417']],
    [['1250%*0+365+52'], '417', ['417']],
    [['1250^0+365+52'], '418', ['418']],
    [['abs(1250)*0+365+52'], '417', ['417']],
    [['abs(1250)+52'], '1302', []],
    [['1250*0'], '0', []],
    [['1250*0.37'], '463 and 48', ['463']],
  ])('%j: %s', (expressions, answer, missing) => expect(untraced(answer, [report, ...expressions.map(calculated)])).toEqual(missing));

  test('an allowed operand may be shown once it is used', () => {
    expect(check('1,250 / 40 = 31.25', [report, calculated('1250/40')], '', { allow: [40] }).passed).toBe(true);
    expect(untraced('48 and 40', [report], '', { allow: [40] })).toEqual(['40']);
    expect(untraced('37% is 462.5', [report, calculated('1250*37%')], '', { allow: ['37%'] })).toEqual([]);
    expect(untraced('37%', [report, calculated('1250*37')], '', { allow: [37] })).toEqual([]);
    expect(untraced('462.5', [report, calculated('1250*0.37')], '', { allow: ['37%'] })).toEqual([]);
  });

  test('the chain leads to the operand at fault', () => {
    const { traces, explanation } = check('925', [report, calculated('1250*0.37'), calculated('462.5*2')]);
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

  test('a constant in a table in millions has no scale', () => {
    const calls = [read('a.md', '(in millions)\n12 and 84'), calculated('84/12')];
    expect(untraced('7 million', calls)).toEqual([]);
    expect(untraced('96 million', [read('a.md', '12 million and 84 million'), calculated('84+12')])).toEqual([]);
  });

  test('a rounded result is led back to its fault too', () => {
    expect(check('463', [report, calculated('1250*0.37')]).explanation).toContain('The 0.37 in');
  });

  test('of too many operands, the chain keeps those at fault', () => {
    const cells = Array.from({ length: 25 }, (_, at) => 201 + at);
    const { traces } = check('6238', [read('a.md', cells.join('; ')), calculated(`${cells.join('+')}+913`)]);
    expect(traces![0]!.chain).toMatchObject([{ text: '913', found: false }]);
  });

  test('a long chain is cut', () => {
    const steps = Array.from({ length: 200 }, (_, step) => calculated(`${7300 + step}+1`));
    expect(check('7500', [report, ...steps]).traces).toMatchObject([{ found: true, chain: { length: 40 } }]);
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
    ['a.csv', `Sales ($M)\n${'-'.repeat(4000)}\n4.21`, []],
    ['a.md', `Sales ($M)\n${'-'.repeat(4000)}\n4.21`, ['4.21']],
  ])('%s', (name, content, missing) => expect(untraced('48', [report, write(name, content)])).toEqual(missing));

  test('only the last version is checked, and none is a source', () => {
    expect(check('Done.', [report, write('a.md', '37'), write('a.md', 'All 48')])).toMatchObject({
      passed: true,
      spans: [],
      evidence_ids: ['e1', 'e3'],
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
    ['48 and 25', [report], 2, 'matched', []],
    ['16', [read('a.md', '16%')], undefined, 'matched', []],
  ])('%s', (answer, calls, min_numbers, reason, codes) =>
    expect(check(answer, calls, 'Of 16, three left. Is that 5.3 to one?', { min_numbers })).toMatchObject({ reason, codes }));
});

test('a trace shows its line and place', () => {
  const content = `${'Nothing.\n'.repeat(1000)}${'far '.repeat(200)}4,200${' away'.repeat(200)}`;
  const result = check('It is 4200.', [read('a.pdf', content, { places: [{ offset: 0, line: 1, page: 3 }] })]);
  const [trace] = criterionResultSchema.parse(result).traces!;
  expect(trace).toMatchObject({ basis: 'source', source: 'a.pdf', evidence_id: 'e1', location: 'page 3, line 1001' });
  expect([textAt(trace!.excerpt!, trace!.match!), trace!.excerpt!.length]).toEqual(['4,200', 300]);
});

describe('the origin', () => {
  const a = (content: string) => read('a.md', content);
  // prettier-ignore
  test.each<[string, Call[], string, string[]]>([
    ['42', [a('On 2042-01-01\n  It was 42 in all  \nThen 42')], 'It was [42] in all', ['e1']],
    ['42', [a('41.5\n42.4')], '[41.5]', ['e1']],
    ['42', [a('42%\n42')], '[42]', ['e1']],
    ['42', [a('21 and 42'), calculated('21*2')], '21 and [42]', ['e1']],
    ['42', [a('42.1 and 42.4')], '[42.1] and 42.4', ['e1']],
    ['42', [a('42.3 and 20.9'), a('No more'), calculated('20.9*2')], '20.9*2 = [41.8]', ['e1', 'e3']],
    ['42', [write('b.md', 'No figure'), called('crm__get', {}, { sum: 42 })], '"sum": [42]', ['e2']],
    ['42', [called('crm__get', {}, 'Owes 42')], 'Owes [42]', ['e1']],
    ['2022', [read('q4-2022.md')], 'q4-[2022].md', ['e1']],
    ['2024', [a('In FY24')], 'In [FY24]', ['e1']],
    ['31', [a('On 31.05.2021')], 'On [31].05.2021', ['e1']],
    ['340', [a('Oslo,120,340')], 'Oslo,120,[340]', ['e1']],
    ['0.75', [a('So 3/4 is')], 'So [3/4] is', ['e1']],
    ['4,200,000', [a('So 4.2 million is')], 'So [4.2 million] is', ['e1']],
    ['2,500,000', [a('So 2 million 500 thousand is')], 'So [2 million 500 thousand] is', ['e1']],
    ['35,000', [a('共3万5000円')], '共[3万5000]円', ['e1']],
    ['42', [a(`${'x'.repeat(400)} 42 y`)], `${'x'.repeat(295)} [42] y`, ['e1']],
    ['42', [a(`x 42 ${'y'.repeat(400)}`)], `x [42] ${'y'.repeat(295)}`, ['e1']],
  ])('of %s: %#', (answer, calls, line, evidence_ids) => {
    const result = check(answer, calls);
    expect(result.traces![0]!.source).toBeTruthy();
    const { excerpt, match } = result.traces![0]!;
    const shown = `${excerpt!.slice(0, match!.start)}[${textAt(excerpt!, match!)}]${excerpt!.slice(match!.end)}`;
    expect([shown, result.evidence_ids]).toEqual([line, evidence_ids]);
  });
});

test('past 5000 figures, the one without a source is still shown', () => {
  const { traces, marked, parts } = check(`${'48; '.repeat(5000)}913`);
  expect([traces!.length, marked, parts[0]!.observed]).toEqual([5000, ['913'], '5,000 of 5,001 traced']);
});

test('the explanation speaks of the count only when that matters', () => {
  expect(check('48 depots and 913 vans').explanation).toBe('No source was found for 913.');
  expect(check('Many depots').explanation).toMatch(/at least 1 must\.$/);
  expect(check('48 depots, 1,250 staff', [report], '', { min_numbers: 2 }).explanation).toContain(
    '2 different figures',
  );
});
