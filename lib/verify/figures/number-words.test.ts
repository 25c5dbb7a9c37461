import { expect, test } from 'vitest';
import { textAt } from '../../text/span';
import { numberWordsIn } from './number-words';

const read = (text: string) =>
  [...numberWordsIn(text)]
    .map((word) => `${textAt(text, word)}=${word.value}${word.form === 'plain' ? '' : ` ${word.form}`}`)
    .join(', ');

// prettier-ignore
test.each([
  ['Forty-two', 'Forty-two=42'],
  ['three hundred and twelve', 'three hundred and twelve=312'],
  ['two million six hundred thousand fifty', 'two million six hundred thousand fifty=2600050'],
  ['one thousand two hundred', 'one thousand two hundred=1200'],
  ['twenty and five', 'twenty=20, five=5'],
  ['a hundred and thousand', 'hundred=100, thousand=1000'],
  ['twenty ten, ten five, twenty-one two, zero six', 'twenty=20, ten=10, ten=10, five=5, twenty-one=21, two=2, zero=0, six=6'],
  ['twice, tripled, a pair', 'twice=2, tripled=3, pair=2'],
  ['the third', 'third=3 rank'],
  ['a second', 'second=2 rank'],
  ['a third party', 'third=3 rank'],
  ['the twenty-first', 'twenty-first=21 rank'],
  ['a thirty-second delay', 'thirty=30, thirty-second=32 rank'],
  ['a fifth', 'fifth=0.2, fifth=5 fragment'],
  ['half of it', 'half=0.5, half=2 fragment'],
  ['half a million', 'half=0.5, half=2 fragment, half a million=500000'],
  ['the fifth million', 'fifth=5 rank, million=1000000'],
  ['two fifths', 'two=2, two fifths=0.4, two fifths=5 fragment'],
  ['four quarters', 'four=4'],
  ['the last three quarters', 'three=3'],
  ['for two quarters', 'two=2'],
  ['one second', 'one=1'],
  ['six and a half', 'six=6, six and a half=6.5'],
  ['three dozen', 'three dozen=36, three dozen=3 fragment'],
  ['dozens, hundreds, 4 million, 3 six-packs', 'six=6'],
])('%j holds %s', (text, numbers) => expect(read(text)).toBe(numbers));

// prettier-ignore
test.each([
  'No one has measured it', 'no-one', 'No\none knows', 'any one of them', 'They help one another', 'This one is late', 'the one that failed',
  'a new one.', 'Which one?', 'One must ask', 'if one can', "one's own", 'on the one hand', 'at one point', 'one by one', 'a one-off cost',
  'one of the largest firms', 'I, for one, agree', 'since day one', 'ones', 'requests per second', '30 seconds', 'a split second', 'second-hand',
  'half-hearted', 'half-baked', 'the half-year report', 'half past', 'the latter half', 'this quarter', 'quarter-end', 'per quarter',
  'once a quarter', '$5 million a quarter', 'a quarter ago', 'headquarters', 'Please double-check', 'double check it', 'to double check', 'double-click',
  'double-digit growth', 'a double room', 'they doubled down', 'it doubles as a desk', 'triple-A', 'think twice', 'pair programming', 'the couple', 'coupled with',
  'a zero-day', 'zero trust', 'Six Sigma',
])('%j holds no number', (text) => expect(read(text)).toBe(''));

// prettier-ignore
test.each([
  ['one incident', 1], ['Only one failed.', 1], ['the one incident', 1], ['One of the servers failed', 1], ['Of these, one could not start', 1], ['The count is one.', 1],
  ['The team hired one.', 1], ['a one-year term', 1], ['one in ten', 1], ['some one hundred people', 100], ['twenty-one', 21], ['sales doubled', 2],
  ['double the price', 2], ['costs will double next year', 2], ['twice as many', 2], ['a pair of pumps', 2], ['zero days lost', 0], ['half the staff', 0.5],
  ['a half-hour', 0.5], ['fell by a quarter', 0.25], ['a quarter of sales', 0.25], ['in a quarter of cases', 0.25], ['three quarters of staff', 0.75],
  ['a three-quarter share', 0.75], ['a fifth said so', 0.2], ['a tenth higher', 0.1],
])('%j holds %d', (text, value) => {
  expect([...numberWordsIn(text)]).toContainEqual(expect.objectContaining({ value, form: 'plain' }));
});
