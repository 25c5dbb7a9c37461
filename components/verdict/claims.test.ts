import { expect, test } from 'vitest';
import { claimsIn, wordsOfClaim } from './claims';

const resultOf = (name, verdicts) => ({
  judge: { name },
  traces: verdicts.map((verdict, start) => ({ span: { start }, document: null, ...verdict })),
});

test('a claim is quoted without the marks of bold words', () => {
  expect(wordsOfClaim({ text: 'The **east bridge** has 2**3 lanes.' })).toBe('The east bridge has 2**3 lanes.');
});

test('of two judges, each claim shows the worse verdict and whose it is', () => {
  const first = resultOf('a', [{ verdict: 'unsupported' }, { verdict: 'supported' }, {}]);
  const second = resultOf('b', [{ verdict: 'supported' }, { verdict: 'supported', doubtful: true }]);
  expect(claimsIn([first, second], null)).toMatchObject([
    { standing: 'unsupported', judge: 'a' },
    { standing: 'doubtful', judge: 'b' },
  ]);
  expect(claimsIn([first, second], 'a.md')).toEqual([]);
});
