import { afterEach, expect, test } from 'vitest';
import { BUILTIN_JUDGE } from '@/lib/contract/judges';
import { reliabilityOf } from './judge-words';

const { id: name, revision, measured } = BUILTIN_JUDGE;
afterEach(() => void (BUILTIN_JUDGE.measured = measured));

test('the built-in judge’s errors are stated with the language of their test', () => {
  BUILTIN_JUDGE.measured = { caught: 54.6, refused: 8.2, answers: 1200 };
  expect(reliabilityOf({ name, revision })).toMatch(
    /1,200 answers.* 45 in 100 unfaithful.* 8 in 100 faithful.*English/,
  );
});

test.each([
  ['another revision', { name, revision: 'abc' }],
  ['a chat model', { name: 'ollama/qwen3', revision }],
])('they are not claimed for %s', (_, judge) => {
  expect(reliabilityOf(judge)).toMatch(/^How often\D*is not known\D*$/);
});
