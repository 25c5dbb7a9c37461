import { expect, test } from 'vitest';
import { counted, didYouMean, listed, shorten } from './wording';

test('shortening never splits a character', () => {
  expect([shorten('abcd', 4), shorten('abcde', 4), shorten('ab😀cd', 4)]).toEqual(['abcd', 'abc…', 'ab…']);
});

test('counts and lists read as English', () => {
  expect([counted(1, 'call'), counted(1200, 'call')]).toEqual(['1 call', '1,200 calls']);
  expect(['', 'aa', 'ab', 'abcd'].map((items) => listed([...items], 2))).toEqual([
    '',
    'a',
    'a and b',
    'a, b and 2 more',
  ]);
});

test('only a near name is offered', () => {
  expect(didYouMean('Calculater', ['calculator', 'read_source'])).toBe(' Did you mean “calculator”?');
  expect(didYouMean('shell', ['calculator'])).toBe('');
});
