import { expect, test } from 'vitest';
import { textAt } from '../../text/span';
import { numberWordsIn } from './number-words';

const read = (text: string) =>
  [...numberWordsIn(text)].map((word) => `${textAt(text, word)}=${word.value}${word.isPart ? ' part' : ''}`).join(', ');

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
  ['the third', 'third=3 part'],
  ['a second', 'second=2 part'],
  ['a fifth', 'fifth=5 part, fifth=0.2'],
  ['half of it', 'half=2 part, half=0.5'],
  ['half a million', 'half=2 part, half=0.5, half a million=500000'],
  ['the fifth million', 'fifth=5 part, million=1000000'],
  ['two fifths', 'two=2, two fifths=0.4, fifths=5 part'],
  ['four quarters', 'four=4, quarters=4 part'],
  ['six and a half', 'six=6, six and a half=6.5, half=2 part, half=0.5'],
  ['three dozen', 'three dozen=36, three dozen=3 part'],
  ['dozens', 'dozen=12'],
  ['hundreds, 4 million, 3 six-packs', 'six=6'],
])('%j holds %s', (text, numbers) => expect(read(text)).toBe(numbers));
