import { describe, expect, test } from 'vitest';
import { LIMITS } from '../contract/limits';
import { mcpServers } from '../testing/processes';
import { startProduct } from '../testing/product';
import { call, refuse, say } from '../testing/scripted-model';

test.each([
  ['shell', {}, /No tool called .shell. is offered.*calculator/],
  ['read_source', { path: 'a.txt' }, /No tool called/],
  ['calculator', '{"expression": "1+', /not valid JSON/],
  ['calculator', '[1]', /must be a JSON object/],
  ['calculator', '', /expression: This is required/],
  ['calculator', { expression: '1+1', ok: true }, /no field .ok/],
  ['calculator', { expression: '1/0' }, /zero/],
])('%s with %j is failed evidence, and the model is told why', async (tool, input, error) => {
  const product = await startProduct({ sources: { 'a.txt': 'text' } });
  const { task, requests } = await product.run([call(tool, input), say('Done.')], {
    requirements: { workflow: 'calculation' },
  });
  expect(task.evidence).toMatchObject([{ tool, ok: false, output: null, error: expect.stringMatching(error) }]);
  expect(requests[1]!.messages).toContainEqual(
    expect.objectContaining({ role: 'tool', content: expect.stringMatching(error) }),
  );
});

test('broken arguments are kept as evidence, but go back to the model as {}', async () => {
  const { task, requests } = await (await startProduct()).run([call('calculator', '{"a'), say('Done.')]);
  expect(task.evidence[0]!.input).toBe('{"a');
  expect(JSON.stringify(requests[1])).toContain('"arguments":"{}"');
});

test('a turn’s first 64 calls run in order, and the rest are refused', async () => {
  const calls = Array.from({ length: 66 }, (_, index) => ({ name: 'calculator', input: { expression: `${index}+1` } }));
  const { task, requests } = await (await startProduct()).run([{ calls }, say('Done.')]);
  expect(task.evidence.map(({ id, output }) => [id, output])).toEqual(
    calls.map((_, index) => [`e${index + 1}`, index < 64 ? { result: String(index + 1) } : null]),
  );
  expect(JSON.stringify(requests[1])).toContain('The 2 after those were not run');
});

test('a flood of calls ends the task, and neither runs nor fills its record', async () => {
  const calls = Array(2000).fill({ name: 'calculator', input: '' });
  const { task } = await (await startProduct()).run([{ calls }]);
  expect(task).toMatchObject({
    execution: { reason: 'model_error', detail: expect.stringContaining('2,000 calls') },
    evidence: [],
  });
  expect(task.turns[0].calls).toHaveLength(LIMITS.recordedCallsPerTurn);
});

describe('a model that takes no tools', () => {
  const refusal = refuse(400, 'tiny does not support tools');

  test('is asked again without them, which the task records, and can then call none', async () => {
    const { task, requests } = await (
      await startProduct()
    ).run([refusal, call('calculator', { expression: '1+1' }), say('2')]);
    expect(task).toMatchObject({ answer: '2', offered_tools: [], tools_withdrawn: true, evidence: [{ ok: false }] });
    expect(requests.map(({ tools }) => Boolean(tools))).toEqual([true, false, false]);
  });

  test.each([
    { tools: ['unruly__act'] },
    {
      tools: ['unruly__*'],
      requirements: { criteria: [{ kind: 'tool_calls_at_most', value: 'unruly__act', max: 0 }] },
    },
    { requirements: { criteria: [{ kind: 'tool_calls_at_most', value: 'write_document', max: 0 }] } },
    { requirements: { criteria: [{ kind: 'state_matches', value: 'unruly__look', expect: {} }] } },
    { requirements: { criteria: [{ kind: 'numbers_supported', min_numbers: 0 }] } },
  ])('fails a task that names or needs one: %j', async (request) => {
    const { task } = await (await startProduct({ config: { mcpServers } })).run([refusal], request);
    expect(task).toMatchObject({
      status: 'execution_failed',
      execution: { reason: 'model_error' },
      tools_withdrawn: false,
    });
  });
});
