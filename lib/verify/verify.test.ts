import fc from 'fast-check';
import { expect, test } from 'vitest';
import { verificationSchema } from '../contract/verification';
import { calculated, read, recordOf, verify } from '../testing/records';
import type { Criterion } from './criteria/registry';
import { VERIFIER_VERSION } from './verify';

const criteria: Criterion[] = [
  { kind: 'calculation_matches', value: '84' },
  { kind: 'answer_contains', value: 'total' },
  { kind: 'source_read', value: 'a.md' },
  { kind: 'tool_succeeded', value: 'calculator' },
];
const calls = [calculated('7*12'), read('a.md')];

test('no criteria is unverified, whatever succeeded', () => {
  const unverified = { attempt: 1, outcome: 'unverified', verifier_version: VERIFIER_VERSION, criteria: [] };
  expect(verify([], recordOf('84', calls))).toEqual(unverified);
});

test('one failure fails the verification, and every criterion is still judged', () => {
  const { outcome, criteria: results } = verify(criteria, recordOf('The total in a.md is 48.', calls));
  expect([outcome, ...results.map(({ passed }) => passed)]).toEqual(['verification_failed', false, true, true, true]);
});

test('a recovery counts the evidence of both attempts', () => {
  const record = recordOf('The total in a.md is 84.', [calls[0], { ...calls[1], attempt: 2 }]);
  expect(verify(criteria, record)).toMatchObject({ attempt: 2, outcome: 'verified' });
});

test('neither the message nor what a tool returned stands in for the answer', () => {
  const said = 'The total in a.md is 84.';
  const { criteria: results } = verify(criteria, recordOf('Done.', [calls[0], read('a.md', said)], said));
  expect(results.map(({ reason }) => reason)).toEqual(['missing_in_answer', 'text_missing', 'not_cited', 'matched']);
});

test('any answer gets a well-formed, repeatable verification with spans inside it', () => {
  const piece = fc.constantFrom('84', 'total', 'a.md', 'Answer:', '\\boxed{', ...'*_`[](){}=-,. \n\0\u0301\ud800ß😀');
  fc.assert(
    fc.property(fc.string({ unit: piece, maxLength: 30, size: 'max' }), (answer) => {
      const record = recordOf(answer, calls);
      const verification = verify(criteria, record);
      expect(verificationSchema.parse(verification)).toEqual(verify(criteria, record));
      const spans = verification.criteria.flatMap(({ spans }) => spans);
      expect(spans.filter(({ start, end }) => start < 0 || start >= end || end > answer.length)).toEqual([]);
    }),
  );
});
