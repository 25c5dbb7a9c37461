import fc from 'fast-check';
import { expect, test } from 'vitest';
import { lastAtOrBefore, lineAround, textAt } from './span';

test('lastAtOrBefore agrees with a scan', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(20)), fc.nat(20), (offsets, offset) => {
      offsets.sort((a, b) => a - b);
      expect(lastAtOrBefore(offsets, offset)).toBe(offsets.findLastIndex((one) => one <= offset));
    }),
  );
});

test('a line break belongs to the line that it ends', () => {
  const text = '\nab\nc';
  expect([0, 1, 3, 4, 5].map((offset) => textAt(text, lineAround(text, offset)))).toEqual(['', 'ab', 'ab', 'c', 'c']);
});
