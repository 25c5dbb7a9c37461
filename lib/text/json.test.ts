import { expect, test } from 'vitest';
import { canonicalJson, MAX_JSON_DEPTH, parseJson, tryParseJson } from './json';

const nested = (depth: number) => '['.repeat(depth) + ']'.repeat(depth);

test('a number that a double cannot hold keeps its digits', () => {
  expect(parseJson('[1.50, 9007199254740993, 1e999]')).toEqual([1.5, '9007199254740993', '1e999']);
});

test('depth is limited, also far beyond the stack', () => {
  expect(parseJson(nested(MAX_JSON_DEPTH))).toHaveLength(1);
  for (const depth of [MAX_JSON_DEPTH + 1, 200_000]) expect(() => parseJson(nested(depth))).toThrow(/64 levels/);
});

test.each(['', '{"a":1,"a":2}', '{"a":1} x', "{'a':1}"])('%j is no JSON', (text) => {
  expect(tryParseJson(text)).toBeUndefined();
});

test('__proto__ is a key like any other', () => {
  expect(Object.keys(parseJson('{"__proto__":{"a":1}}')!)).toEqual(['__proto__']);
});

test('canonical JSON sorts keys and leaves arrays', () => {
  expect(canonicalJson({ b: [2, 1], a: { d: 1, c: null } })).toBe('{"a":{"c":null,"d":1},"b":[2,1]}');
});
