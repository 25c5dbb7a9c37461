import fc from 'fast-check';
import { expect, test } from 'vitest';
import { unmapped } from './mapped-text';
import { asWholeName, findPhrase, isBlank, plainText, readingsOf } from './phrases';
import { textAt } from './span';

const found = (text: string, phrase: string) => findPhrase(readingsOf(text), phrase).map((span) => textAt(text, span));

// prettier-ignore
test.each([
  ['“Don’t”\u00a0\n go', '"don\'t" go'], ['ﬁnal…', 'final...'], ['Cafe\u0301', 'café'], ['STRAẞE Straße', 'strasse strasse'], ['ΟΔΟΣ', 'οδοσ'],
  ['İzmir', 'izmir'], ['ＡＢ１', 'ab1'], ['한'.normalize('NFD'), '한'], ['co\u00adop', 'coop'], ['12² ½', '12² ½'],
])('%j is compared as %j', (text, plain) => expect(plainText(unmapped(text)).text).toBe(plain));

test('finds every match, without overlaps, up to a limit', () => {
  expect(found('Aaa aA', 'aa')).toEqual(['Aa', 'aA']);
  expect(found('ab '.repeat(80), 'ab')).toHaveLength(50);
});

test('a span is right, whatever was rewritten before it', () => {
  const unit = fc.constantFrom(
    '**x** ',
    'ß',
    'ﬃ',
    'e\u0301',
    '😀',
    ' \n\t',
    '&amp;',
    '\\*',
    '[a](b)',
    'a-\nb',
    '\u200b',
  );
  fc.assert(
    fc.property(fc.string({ unit }), fc.string({ unit }), (before, after) => {
      expect(found(`${before} Net **PROﬁT**  rose ${after}`, 'net profit rose')).toEqual(['Net **PROﬁT**  rose']);
    }),
  );
});

test('agrees with a plain search on repetitive text', () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'b'), minLength: 1 });
  fc.assert(
    fc.property(text, text, (text, phrase) => {
      const starts = findPhrase(readingsOf(text), phrase).map(({ start }) => start);
      expect(starts).toEqual([...text.matchAll(new RegExp(phrase, 'g'))].map(({ index }) => index));
    }),
  );
});

test('falls back within a phrase that repeats itself', () => {
  expect(found('aabaaabaaaa', 'aabaaaa')).toEqual(['aabaaaa']);
});

test.each([
  [' a.md.', true],
  ['xa.md.', false],
  [' a.mdx', false],
])('a.md is a whole name in %j: %s', (text, whole) => expect(asWholeName(text, { start: 1, end: 5 })).toBe(whole));

test('blank text has nothing to see, and is found nowhere', () => {
  expect(['', ' \n', '\u200b\ufeff', '.'].map(isBlank)).toEqual([true, true, true, false]);
  expect(found('a b', ' \u200b')).toEqual([]);
});
