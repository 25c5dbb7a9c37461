import { expect, test } from 'vitest';
import { numberFrom, objectFrom } from './typed-values';

// prettier-ignore
test.each([
  ['10,000', 10_000], ['10 000', 10_000], ['10\u202f000', 10_000], ["10'000", 10_000], ['1.000.000', 1e6], ['1,234.5', 1234.5],
  ['2,5', 2.5], ['0,125', 0.125], ['.5', 0.5], ['-7', -7], ['1e4', 10_000], ['10.0000', 10],
  ['0x10', '0x10'], ['1,00,0', '1,00,0'], ['1e999', '1e999'], ['many', 'many'], ['', undefined],
])('%j typed as a number is %j', (text, value) => expect(numberFrom(text)).toEqual({ value }));

test('a point before three digits is not guessed at, unless the number is small', () => {
  expect(numberFrom('10.000')).toEqual({ value: '10.000', objection: expect.stringContaining('Write 10000') });
  for (const text of ['1.125', '1,125']) expect(numberFrom(text, { isSmall: true })).toEqual({ value: 1.125 });
});

// prettier-ignore
test.each<[[string, string][], unknown, string?]>([
  [[['id', '7'], ['', ''], ['to', '"7"']], { id: 7, to: '7' }],
  [[['', 'true']], true],
  [[['id', '7'], ['id', '8']], { id: 7 }, 'Two rows are named “id”. Rename or remove one.'],
  [[['id', '7'], ['', '8']], { id: 7 }, 'Give each value a name.'],
])('the rows %j make %j', (pairs, value, objection) => expect(objectFrom(pairs)).toEqual({ value, objection }));
