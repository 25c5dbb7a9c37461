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

test('a turn’s first 64 calls run in order, and the rest are refused, as one entry for each tool', async () => {
  const calls = Array.from({ length: 70 }, (_, index) => ({ name: 'calculator', input: { expression: `${index}+1` } }));
  const { task, requests } = await (await startProduct()).run([{ calls }, say('Done.')]);
  expect(task.evidence.slice(0, 64).map(({ output }) => output.result)).toEqual(
    calls.slice(0, 64).map((_, index) => String(index + 1)),
  );
  expect(task.evidence.slice(64)).toMatchObject([{ id: 'e65', ok: false, times: 6 }]);
  expect(JSON.stringify(requests[1])).toContain('Those after them were not run');
});

test('a flood of calls does not fill the record, and hides none from a count', async () => {
  const junk = Array.from({ length: 1000 }, (_, index) => ({ name: `tool_${index}`, input: '' }));
  const calls = [...junk, ...Array(3).fill({ name: 'write_document', input: '' })];
  const criteria = [2, 3].map((max) => ({
    kind: 'tool_calls_at_most',
    value: 'write_document',
    max,
    count_failed: true,
  }));
  const { task } = await (await startProduct()).run([{ calls }, say('Done.')], { requirements: { criteria } });
  expect(task.evidence).toHaveLength(2 * LIMITS.callsPerTurn + 1);
  expect(task.verifications[0].criteria.map(({ passed }) => passed)).toEqual([false, true]);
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

test.each([
  ['calculator', { expression: '7921' }, /^7921 \(That is only the number/],
  ['read_source', { path: '/path/to/a.txt' }, /relative to it, such as “a.txt”/],
])('a model that calls %s with %j is told what to do instead', async (tool, input, told) => {
  const { requests } = await (await startProduct()).run([call(tool, input), say('Done.')]);
  expect(requests[1].messages.at(-1).content).toMatch(told);
});
