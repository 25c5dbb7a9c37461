import { expect, test } from 'vitest';
import { isBareNumber, operandsOf, parseExpression, sameExpression, tryParseExpression } from './expression';

const same = (a: string, b: string) => sameExpression(parseExpression(a), parseExpression(b));

// prettier-ignore
test.each([
  ['(7+5)*2', ' [(7 + 5) × (2)] ='], ['7*2', '7(2)'], ['7^2', '7**2'], ['7^2', '7²'], ['1200.5/2', '$1,200.50 ÷ 2'], ['1+2-3', '(1+2)−3'],
])('%s is the same expression as %s', (a, b) => expect(same(a, b)).toBe(true));

// prettier-ignore
test.each([
  ['7+5', '5+7'], ['(7+5)*2', '7+5*2'], ['9-(4-1)', '9-4-1'], ['8/(4/2)', '8/4/2'], ['(2^3)^2', '2^3^2'], ['(-2)^2', '-2^2'], ['5%*2', '5*2'],
])('%s is another expression than %s', (a, b) => expect(same(a, b)).toBe(false));

test('a bare number is one with only a sign, brackets or a per cent sign', () => {
  const isBare = (source: string) => isBareNumber(parseExpression(source));
  const bare = ['84', '((84.0))', '+84', '--84', '8.4e1', '$1,084', '84%'];
  expect([...bare, '84+0', 'abs(84)'].filter(isBare)).toEqual(bare);
});

test('operands are unsigned, and leave out the places of round', () => {
  const operands = operandsOf(parseExpression('round(-7 * 5%, 2) + max(3, 4)^6'));
  expect(operands.map(({ value, percent }) => `${value}${percent ? '%' : ''}`)).toEqual(['7', '5%', '3', '4', '6']);
});

test('what does not parse is null', () => expect(tryParseExpression('7 +')).toBeNull());
