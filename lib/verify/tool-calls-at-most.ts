import type { CriterionOf } from '../contract/criteria';
import { counted } from '../text/wording';
import type { Findings } from './finding';
import type { Examined } from './record';

export function checkToolCallsAtMost(
  { value: tool, max, count_failed }: CriterionOf<'tool_calls_at_most'>,
  record: Examined,
): Findings {
  const made = record.callsTo(tool);
  // A call whose outcome is not known may have had its effect.
  const calls = made.filter(({ ok }) => count_failed || ok !== false);
  const unknown = calls.filter(({ ok }) => ok === null).length;
  const notes = [
    unknown && `${unknown} with an unknown outcome`,
    made.length > calls.length && `not counting ${made.length - calls.length} that failed`,
  ].filter(Boolean);
  const times = `${counted(calls.length, 'time')}${notes.length ? ` (${notes.join('; ')})` : ''}`;
  return [
    {
      label: 'The calls',
      expected: max ? `at most ${counted(max, 'time')}` : 'never called',
      observed: times,
      evidence: calls,
      says: `${tool} was called ${times}, and ${max ? `the most allowed is ${max}` : 'it must not be'}.`,
      failure: calls.length > max ? 'too_many_calls' : undefined,
    },
  ];
}
