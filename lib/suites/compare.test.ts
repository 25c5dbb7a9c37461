import { expect, test } from 'vitest';
import { CHANGE_KINDS, type Case } from '../contract/suites';
import { compareCases } from './compare';

/** A mark for each trial: verified, failed (x), cancelled or pending. */
function scored(marks: string, more: Partial<Case> = {}): Case {
  const count = (mark: string) => marks.split(mark).length - 1;
  const counts = { trials: marks.length, verified: count('v'), cancelled: count('c'), pending: count('p') };
  return {
    task: 0,
    name: 'Sum',
    digest: 'a',
    model: 'm',
    has_criteria: true,
    task_ids: [],
    runs: [],
    ...counts,
    ...more,
  };
}

function findings(before: Case[], now: Case[]): string[] {
  const comparison = compareCases(before, now);
  return [
    ...CHANGE_KINDS.flatMap((kind) => comparison[kind].map(() => kind)),
    ...comparison.skipped.map(({ why }) => why),
  ];
}

test.each([
  ['vvv', 'xxx', ['regressed']],
  ['vvx', 'xxx', ['worse']],
  ['vvv', 'vvx', ['flaky']],
  ['xxx', 'vxx', ['flaky']],
  ['vvx', 'vvv', ['better']],
  ['xxx', 'vvv', ['fixed']],
  ['xxx', 'xxx', []],
  ['v', 'vvv', []],
  ['ccc', 'vvv', ['unfinished']],
  ['xpp', 'vvv', ['unfinished']],
  ['vvv', 'xcc', ['unfinished']],
  ['vvv', 'vvc', ['unfinished']],
  ['vvv', 'vxc', ['flaky', 'unfinished']],
])('%s then and %s now is %j', (before, now, expected) => {
  expect(findings([scored(before)], [scored(now, { digest: 'edited' })])).toEqual(expected);
});

test('a case with no criteria neither regresses nor is fixed', () => {
  const unchecked = scored('x', { has_criteria: false });
  expect(findings([scored('v')], [unchecked])).toEqual(['no_criteria']);
  expect(findings([unchecked], [scored('v')])).toEqual(['no_criteria']);
});

test('models must agree, unless each side has one', () => {
  const now = [scored('x', { model: 'new' })];
  expect(findings([scored('v')], now)).toEqual(['regressed']);
  expect(compareCases([scored('v'), scored('v', { model: 'other' })], now).compared).toBe(0);
});

test.each([
  ['moved', 'a:v b:x', 'b:x a:v', []],
  ['moved, with the results swapped', 'a:v b:x', 'b:v a:x', ['regressed', 'fixed']],
  ['added in front', 'a:v', 'b:x a:v', []],
  ['removed in front', 'a:v b:x', 'b:x', []],
  ['identical', 'a:v a:x', 'a:x a:v', []],
  ['edited', 'a:v b:v', 'c:v d:x', ['regressed']],
  ['edited, with mixed results', 'a:v b:x', 'c:x d:v', ['same_name', 'same_name']],
])('rows of one name that are %s', (_, before, now, expected) => {
  const rows = (text: string) => text.split(' ').map((row) => scored(row.slice(2), { digest: row[0] }));
  expect(findings(rows(before), rows(now))).toEqual(expected);
});
