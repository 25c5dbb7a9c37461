import { expect, test } from 'vitest';
import { sentencesIn } from './sentences';
import { textAt } from './span';

test.each([
  ['It rose. |It fell! |"Why?" |3 asked.'],
  ['Dr. Example of the U.S. Navy paid $4.5 million, e.g. Monday. |No. 5 did not.'],
  ['1. Preheat to 350°F. |**Wait.** |Then bake.'],
  ['売上は増えた。|利益は減った。'],
])('%s', (marked) => {
  const text = marked.replaceAll('|', '');
  expect(sentencesIn(text).map((span) => textAt(text, span))).toEqual(marked.split('|'));
});
