import { expect, test } from 'vitest';
import { unmapped } from './mapped-text';
import { withoutMarkup } from './markup';

const rendered = (text: string) => withoutMarkup(unmapped(text)).text;

// prettier-ignore
test.each([
  ['**a** _b_ `c`', 'a b c'], ['***a** b* c', 'a b c'], ['**a *b*** c', 'a b c'], ['un**tied**', 'untied'], ['\\*a\\* \\$5', '*a* $5'],
  ['> a\n> > b', 'a\nb'], ['[a](b.md) ![c](d.png)', 'a c'], ['a &amp;lt; b', 'a &lt; b'], ['<b>a</b><br/>b', 'a\nb'],
  ['*a*(b)', 'a(b)'], ['*a (*b*) c*', 'a (b) c'], ['`a.`b', 'a.b'], ['*a.* b', 'a. b'], ['*a (*b) c', '*a (*b) c'], ['*a*b', 'ab'], ['<u>a</u> <code>b</code>', 'a b'],
])('%j is seen as %j', (text, seen) => expect(rendered(text)).toBe(seen));

test.each([
  '2*3*4',
  '2 * 3 * 4',
  'snake_case_name',
  '*.md',
  '* a\n* b',
  '*a\n\nb*',
  'x > 5',
  'a * b*',
  '*a *b',
  '~~a~~',
])('%j stays as it is', (text) => expect(rendered(text)).toBe(text));
