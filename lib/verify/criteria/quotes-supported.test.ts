import { describe, expect, test } from 'vitest';
import { criterionResultSchema } from '../../contract/verification';
import { called, checked, read, type Call } from '../../testing/records';
import { textAt } from '../../text/span';

const MINUTES = `# Minutes
The chair said: "We can't open the **new depot** before June, and the so-called "fast lane" is closed."
Our inter-
national, well-
known ﬁrm sold the 27" screen at a loss. Costs fell by 4.5% to $1,200 a week.
It is a non-binding offer for now. See [the full plan](https://example.org/plan) for details.
董事会表示，明年不会提高产品价格。 Die Straße bleibt gesperrt.`;
const minutes = read('board minutes 2024.md', MINUTES);
const write = (name: string, content: string) =>
  called('write_document', { name, content }, { name, bytes: 1, sha256: '' });
const check = (answer: string, calls: Call[] = [minutes], min_quotes?: number) =>
  checked({ kind: 'quotes_supported', min_quotes }, answer, calls, 'Say what the board decided.');

describe('honest quotes', () => {
  // prettier-ignore
  test.each([
    '“We can’t open the new depot,” she said.',
    '**"we can\'t open the *new* depot"** [1]',
    '"before June, and the so-called \'fast lane\' is closed"',
    '"the so-called "fast lane" is closed"',
    '“the so-called “fast lane” is closed”',
    '"Our international, well-known firm"',
    '"sold the 27" screen at a loss"',
    'The 27" and 32" models were "sold the 27" screen"',
    'A 27" screen, 5\'10" wide, went "at a loss".',
    '"[C]osts fell by 4.5%"',
    '"…fell by 4.5% to $1200…"',
    '"See the full plan for details"',
    '„Die STRASSE bleibt gesperrt“ und « Die Straße bleibt » und »Straße bleibt gesperrt«',
    '他说：「明年不会提高产品价格」，即"不会提高产品价格"。',
    '| Topic | Quote |\n|---|---|\n| Depot | "can’t open the new depot" |\n| Screen | 27" |',
    '> We can\'t open the new\n> depot before June\n>\n> — The chair of the board',
    '> "We can\'t open the new depot" — the chair, in her speech',
    '> **Chair:** "We can\'t open the new depot" (minutes.md, line 2)',
    '> Costs fell by 4.5% to $1,200 a week. (minutes.md, p. 2)\nThis is good news for all.',
    '> Costs fell by 4.5%\n> *Source: the board minutes*',
    '> Costs fell by 4.5%\n> - The chair of the board',
    '- Costs:\n  > Costs fell by 4.5%\n- Offer:\n  > a non-binding offer',
    '> - Costs fell by 4.5%\n> - can’t open the new depot',
    '> It is a non-binding offer for now.¹\n\n> can’t open the new depot<sup>2</sup>\n\n> at a **loss** (emphasis added)',
    '"can’t open the new depot [1] before [sic] June"',
    '"at a loss … Costs fell"',
    'You asked "what the board decided". In "board minutes 2024.md" the "big idea" is "a non-binding offer".',
    'Run `say "one two three"`, see [it](a.md "one two three").\n~~~\n"four five six"\n> seven eight nine\n~~~\n"at a loss"',
  ])('%s', (answer) => expect(check(answer)).toMatchObject({ reason: 'matched', codes: [] }));
});

describe('invented quotes', () => {
  // prettier-ignore
  test.each([
    '"We can open the new depot"', '"the chair said we can"', '"pen the new depot"', '"new the depot open"',
    '"Costs fell by 4"', '"Costs fell by 45%"', '"fell by -4.5%"', '"to €1,200 a week"', '"binding offer for now"',
    '"before June … open the new depot"', '"明年将会提高产品价格"', '&quot;prices will rise&quot;',
    '"prices will rise', '"open the new depot\n\nand raise prices"', '"the so-called "fast lane" is open"',
    '"`prices` will rise"', '" prices will rise "', '"sold the 27" screen at a profit"', '```a``` "prices will rise"',
    '> prices will rise', '> — prices will rise', '> Costs fell by 4.5%\n> and prices will rise',
    '> open the new depot\nand raise prices', '> "open the new depot" and raise prices', '> open the new depot — and raise prices',
    '> at a loss (of 40%)', '> - at a loss\n> - prices will rise', '"[prices will rise]"', '"the board decided [to raise prices]"',
  ])('%s', (answer) => expect(check(`"a non-binding offer"\n\n${answer}`).reason).toBe('quote_not_found'));
});

describe('gaps', () => {
  // prettier-ignore
  test.each([
    ['"We can\'t open … before June"', 'leaves out “the **new depot**”'],
    ['"We can\'t open [...] before June"', 'leaves out'],
    ['"We can\'t open [it] before June"', 'puts in [it]'],
    ['"[They] can\'t open the new depot"', 'puts in [They]'],
    ['"chair … can\'t … the new"', 'leaves out “said: "We” and “open”.'],
    ['"We can\'t open[ly] the new depot"', 'puts in open[ly]'],
  ])('%s', (answer, shown) => expect(check(answer).cautions).toEqual([{ code: 'elided', message: expect.stringContaining(shown) }]));

  test.each([
    [300, true],
    [301, false],
  ])('of %i characters', (length, passed) => {
    const calls = [read('a.md', `We will go far. ${'-'.repeat(400)} We will ${'x'.repeat(length)} stay here.`)];
    expect(check('"We will … stay here"', calls).passed).toBe(passed);
  });
});

describe('words', () => {
  // prettier-ignore
  test.each([
    ['Sales rose[3] sharply,¹ we hear', '"Sales rose sharply, we hear"', true],
    ['It covers 40 m² in all', '"covers 40 m³ in all"', false],
    ['The rapist was there', '"Therapist was there"', false],
    ['A long Donaudampfschifffahrtsgesellschaftskapitän came', '"long Donaudampfschifffahrtsgesellschaftskapitän came"', true],
    ['We go home now', '"We go … go home"', false],
    ['a b, '.repeat(30), `"${'a … '.repeat(20)}a"`, true],
    ['a b, '.repeat(30), `"${'a … '.repeat(21)}a"`, false],
  ])('%j and %j: %s', (content, answer, passed) => expect(check(answer, [read('a.md', content)]).passed).toBe(passed));
});

test('other words with the same hash are no quote', () => {
  // A Thue-Morse sequence and its complement have the same polynomial hash.
  const words = (pair: string) =>
    Array.from({ length: 256 }, (_, at) => pair[at.toString(2).replaceAll('0', '').length % 2]).join(' ');
  expect(check(`"So ${words('ab')}"`, [read('a.md', `So ${words('ba')}`)]).reason).toBe('quote_not_found');
});

describe('reads', () => {
  const part = (start: number, end: number, sha256 = 'a') =>
    read('a.md', 'It is illegal to resell the stock.', { range: { start, end }, sha256 });
  // prettier-ignore
  test.each<[string, Call[], string, boolean]>([
    ['adjoining', [part(9, 34), part(0, 9)], '"is illegal to resell"', true],
    ['overlapping', [part(0, 20), part(9, 34)], '"is illegal to resell"', true],
    ['with a gap', [part(0, 6), part(13, 34)], '"It is … to resell"', false],
    ['of a changed file', [part(0, 9), part(9, 34, 'b')], '"is illegal to resell"', false],
    ['that start in a word', [part(8, 34)], '"legal to resell"', false],
    ['that end in a word', [part(0, 9)], '"It is ill"', false],
    ['of two files', [read('a.md', 'It is'), read('b.md', 'legal now')], '"It is legal now"', false],
    ['that are none', [called('search_sources', {}, 'It is legal'), called('crm__get', {}, 'It is legal')], '"It is legal"', false],
  ])('%s', (_, calls, answer, passed) => expect(check(answer, calls).passed).toBe(passed));
});

describe('the count', () => {
  // prettier-ignore
  test.each<[string, number | undefined, string]>([
    ['No "real quote".', undefined, 'too_few_quotes'],
    ['None.', 0, 'matched'],
    ['"at a loss" and "At a loss!"', 2, 'too_few_quotes'],
    ['"at a loss" and "fell by 4.5%"', 2, 'matched'],
    ['"The [board will raise prices]"', undefined, 'too_few_quotes'],
    ['"open[ly] the new"', undefined, 'matched'],
    ['"The [whole] [board] [then] said"', undefined, 'too_few_quotes'],
  ])('%s', (answer, least, reason) => expect(check(answer, [minutes], least).reason).toBe(reason));
});

test('Markdown and text documents are checked, and data is not', () => {
  const result = check('"at a loss"', [
    minutes,
    write('a.json', '["one two three"]'),
    write('a.txt', 'So "prices will rise".'),
  ]);
  expect(result).toMatchObject({
    reason: 'quote_not_found',
    spans: [],
    evidence_ids: ['e1', 'e3'],
    explanation: expect.stringContaining('“prices will rise” in a.txt'),
  });
  expect(result.traces).toMatchObject([
    { document: null, found: true },
    { document: 'a.txt', span: { start: 4, end: 20 } },
  ]);
});

test('a trace shows the line, or else the nearest passage', () => {
  const { traces, marked } = check(
    '"costs fell by 4.5%" but "we can surely open the old depot before July" and "pigs might fly"',
  );
  const [found, near, far] = traces!;
  expect(found).toMatchObject({ basis: 'source', evidence_id: 'e1', location: 'line 5' });
  expect(textAt(found!.excerpt!, found!.match!)).toBe('Costs fell by 4.5%');
  expect(near!.nearest).toMatchObject({ excerpt: "We can't open the **new depot** before June", location: 'line 2' });
  expect(far!.nearest).toBeUndefined();
  expect(marked).toEqual([near!.text, far!.text]);
});

// prettier-ignore
test.each([
  ['"sold our inter-national"', 'It sold our inter-\nnational arm', 'sold our inter-\nnational'],
  ['"we sold international"', 'So we sold inter-\nnational arms', 'we sold inter-\nnational'],
  ['"one two … two three"', 'one two x one two three y', 'one two x one two three'],
  ['"one two three"', 'one two three', 'one two three'],
])('%s is marked in the second file', (answer, content, marked) => {
  const { traces, evidence_ids } = criterionResultSchema.parse(check(answer, [minutes, read('b.md', content)]));
  expect([textAt(traces![0]!.excerpt!, traces![0]!.match!), evidence_ids]).toEqual([marked, ['e2']]);
});

// prettier-ignore
test.each([
  ['x b c d', 'a b c d e', 'a b c d'],
  ['a b c d e f', 'a b x x x x c d e f g', 'a b x x x x c d e f'],
  ['a b x x c d e', 'a b c d e f', 'a b c d e'],
  ['a b c x', `${'a y '.repeat(30)}a b c d`, 'a b c d'],
  ['x y a b z z', 'a b', 'a b'],
  ['a b c x', `${'a b y y y y y y '.repeat(30)}a b c d`, 'a b c d'],
  ['x x x x x a b c', 'y y y y y y y a b c', 'y y y y y a b c'],
  ['a x y', 'a b c', undefined],
  ['a a x', 'a b c', undefined],
  ['a b t u v w x y z', 'a b c', undefined],
])('the nearest to %j in %j is %j', (quote, content, excerpt) => {
  const { nearest } = check(`"${quote}"`, [read('a.md'), read('b.md', content), read('c.md', 'More of it')]).traces![0]!;
  expect(nearest && [nearest.excerpt, nearest.found]).toEqual(excerpt && [excerpt, false]);
});

test('past 5000 quotes, the one that was not found is still shown', () => {
  const { traces, marked, parts } = check(`${'"at a loss" '.repeat(5000)}"pigs might fly"`);
  expect([traces!.length, marked, parts[0]!.observed]).toEqual([5000, ['pigs might fly'], '5,000 of 5,001 traced']);
});

test('the explanation speaks of the count only when that matters', () => {
  expect(check('"We open in May"').explanation).toBe('Not found in what was read: “We open in May”.');
  expect(check('"We open in May"', [minutes], 2).explanation).toMatch(/at least 2 must\.$/);
  expect(check('"Costs fell"').explanation).toMatch(/No quote of three or more words comes from a file; at least 1/);
});
