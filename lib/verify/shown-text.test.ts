// Only what the pages show can satisfy a criterion, or fail one.
import { expect, test } from 'vitest';
import { calculated, called, checked, read, recordOf } from '../testing/records';
import { textAt } from '../text/span';
import { isQuickToExamine } from './record';

const sum = [calculated('192*3')];
const is576 = { kind: 'calculation_matches', value: '576' } as const;
const written = (name: string, content: string) => called('write_document', { name, content }, { name });

test.each([
  '[.](https://example.com/ "576")',
  "[.](https://example.com/\n'so 576')",
  '[.](<https://example.com/ 576 >)',
  '[.](mailto:576)',
  '\n\n```576\n```',
  '\n\n> ~~~ text 576\n> a\n> ~~~',
  '&#576;',
])('576 is not seen in %j', (hidden) => {
  const answer = `The result is 580 ${hidden}`;
  expect(checked(is576, answer, sum).reason).toBe('missing_in_answer');
  expect(checked({ kind: 'answer_contains', value: '576' }, answer).reason).toBe('text_missing');
});

test.each([
  ['[a](https://example.com "b") &amp; 576', '576'],
  ['It is &#53;&#55;6.', '&#53;&#55;6'],
  ['It is [576](https://example.com).', '576'],
  ['Answer: 576 [why](https://example.com/?a=580 "x = 580")', '576'],
  ['It is 576.\n\n```python 3\nprint(x)\n```', '576'],
])('%j concludes with 576, which is marked where it was written', (answer, marked) => {
  expect(checked({ ...is576, conclusion: true }, answer, sum)).toMatchObject({ passed: true, marked: [marked] });
});

test('a link does not cut a number in two', () => {
  expect(checked(is576, '1,[576 pens](https://example.com)', sum).reason).toBe('missing_in_answer');
});

test.each([
  ['terms.md', '[here](https://example.com/terms.md)', false],
  ['terms.md', '[terms.md](https://example.com/)', true],
  ['init.py', 'See __init__.py', false],
  ['__init__.py', 'See __init__.py', true],
  ['_a.md', 'See C:\\data\\_a.md', true],
])('%s is named by %j: %s', (value, answer, passed) => {
  expect(checked({ kind: 'source_read', value }, answer, [read(value)]).passed).toBe(passed);
});

test('hidden figures of a document neither count nor need a source', () => {
  const content = '[Sales](https://example.com "48 of 99") were 37.';
  const calls = [read('a.txt', '48 and 37'), written('b.md', content)];
  const { reason, traces } = checked({ kind: 'numbers_supported', min_numbers: 2 }, 'Done.', calls);
  expect([reason, traces!.map(({ span }) => textAt(content, span))]).toEqual(['too_few_numbers', ['37']]);
});

test('hidden quotes neither count nor need a source', () => {
  const calls = [read('a.txt', 'Prices will rise in June.')];
  const reasonFor = (answer: string) => checked({ kind: 'quotes_supported' }, answer, calls).reason;
  expect(reasonFor('[a](https://example.com (“prices will rise”))')).toBe('too_few_quotes');
  expect(reasonFor('"prices [will](https://example.com "not at all") rise"')).toBe('matched');
});

test.each(['```576\n```', '[ ](https://example.com "Report")', '&nbsp;'])('a document of %j is blank', (content) => {
  const { reason } = checked({ kind: 'document_valid', value: 'a.md' }, 'Done.', [written('a.md', content)]);
  expect(reason).toBe('document_invalid');
});

test('a block that is too costly to parse is shown whole, so all of it counts', () => {
  const content = `## Risks\n${'*a '.repeat(9000)}[.](https://example.com "576")`;
  expect(checked(is576, content, sum).passed).toBe(true);
  const risks = { kind: 'document_valid' as const, value: 'a.md', headings: ['Risks'] };
  expect(checked(risks, 'Done.', [written('a.md', content)]).passed).toBe(true);
});

test('a short text can be too slow to examine on the server’s own thread', () => {
  const slow = `${'*a '.repeat(900)}&amp;`;
  const records = [recordOf('See [a](https://example.com).'), recordOf(slow), recordOf('', [written('a.md', slow)])];
  expect(records.map(isQuickToExamine)).toEqual([true, false, false]);
});
