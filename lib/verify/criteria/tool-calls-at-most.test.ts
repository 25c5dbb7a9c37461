import { expect, test } from 'vitest';
import { called, failed, checked, unsettled, type Call } from '../../testing/records';

const TOOL = 'shop__refund';
const refund = called(TOOL);
const repeat = { ...failed(TOOL), attempt: 2, repeats: 'e1' };

// prettier-ignore
test.each<[string, Call[], string[], string[]]>([
  ['no call', [], [], []],
  ['the same call twice', [refund, refund], ['e1', 'e2'], ['e1', 'e2']],
  ['a failure', [failed(TOOL), refund], ['e2'], ['e1', 'e2']],
  ['an unknown outcome', [unsettled(TOOL)], ['e1'], ['e1']],
  ['a call in each attempt', [refund, { ...refund, attempt: 2 }], ['e1', 'e2'], ['e1', 'e2']],
  ['a repeat that was refused', [refund, repeat], ['e1'], ['e1']],
  ['the runner’s calls', [{ ...refund, origin: 'setup' }, { ...refund, origin: 'probe' }], [], []],
  ['other tools', [called(`${TOOL}s`), called('bank__refund')], [], []],
])('%s', (_, calls, counted, made) => {
  for (const [count_failed, evidence_ids] of [[undefined, counted], [true, made]] as const) {
    const check = (max: number) => checked({ kind: 'tool_calls_at_most', value: TOOL, max, count_failed }, 'Done.', calls);
    expect(check(evidence_ids.length)).toMatchObject({ reason: 'matched', evidence_ids });
    if (evidence_ids.length) expect(check(evidence_ids.length - 1).reason).toBe('too_many_calls');
  }
});

test.each([
  [[refund], '1 time'],
  [[refund, unsettled(TOOL), failed(TOOL)], '2 times (1 with an unknown outcome; not counting 1 that failed)'],
])('the count says what it holds: %#', (calls, observed) => {
  expect(checked({ kind: 'tool_calls_at_most', value: TOOL, max: 1 }, '', calls).parts).toMatchObject([{ observed }]);
});

test('a query counts as a call of read_source, but a read is no query', () => {
  const calls = [called('query_table'), called('read_source')];
  const atMostOnce = (value: string) => checked({ kind: 'tool_calls_at_most', value, max: 1 }, 'Done.', calls);
  expect(atMostOnce('read_source')).toMatchObject({
    reason: 'too_many_calls',
    parts: [{ observed: '2 times (1 as query_table)' }],
  });
  expect(atMostOnce('query_table').passed).toBe(true);
});
