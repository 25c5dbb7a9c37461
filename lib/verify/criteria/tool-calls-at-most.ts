import { z } from 'zod';
import { toolsCountedAs, type Evidence } from '../../contract/evidence';
import { toolName } from '../../contract/mcp';
import { counted } from '../../text/wording';
import type { Findings } from '../finding';
import type { Examined } from '../record';
import { criterionOfKind, defineCriterion } from './definition';

const schema = criterionOfKind('tool_calls_at_most', {
  value: toolName,
  max: z.int().min(0),
  count_failed: z.boolean().optional(),
});
type Criterion = z.infer<typeof schema>;
type Reason = 'too_many_calls';

export const toolCallsAtMost = defineCriterion({
  schema,
  guide: {
    title: 'A tool is not overused',
    proves: 'The tool was used no more often than allowed, or not at all.',
    doesNotProve: 'That the same thing was not done with another tool.',
  },
  describe: ({ value, max }) => `${value} is ${max ? `used at most ${counted(max, 'time')}` : 'not used'}`,
  disclosed: ['value'],
  instructions: () => ['Make no call that the task does not need.'],
  tools: ({ value }) => [{ name: value, use: 'counted' }],
  reasons: { too_many_calls: { words: 'Too many calls', feedback: ({ value }) => `${value} was called too often.` } },
  check,
});

const countOf = (calls: Evidence[]) => calls.reduce((total, { times = 1 }) => total + times, 0);

function check({ value: tool, max, count_failed }: Criterion, record: Examined): Findings<Reason> {
  const made = toolsCountedAs(tool).flatMap(record.callsTo);
  // A call whose outcome is not known may have had its effect.
  const calls = made.filter(({ ok }) => count_failed || ok !== false);
  const count = countOf(calls);
  const unknown = calls.filter(({ ok }) => ok === null).length;
  const uncounted = countOf(made) - count;
  const others = countOf(calls.filter((call) => call.tool !== tool));
  const notes = [
    others && `${others} as ${calls.at(-1)!.tool}`,
    unknown && `${unknown} with an unknown outcome`,
    uncounted && `not counting ${uncounted} that failed`,
  ].filter(Boolean);
  const times = `${counted(count, 'time')}${notes.length ? ` (${notes.join('; ')})` : ''}`;
  return [
    {
      label: 'The calls',
      expected: max ? `at most ${counted(max, 'time')}` : 'never called',
      observed: times,
      evidence: calls,
      says: `${tool} was called ${times}, and ${max ? `the most allowed is ${max}` : 'it must not be'}.`,
      failure: count > max ? 'too_many_calls' : undefined,
    },
  ];
}
