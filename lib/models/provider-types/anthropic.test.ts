import { expect, onTestFinished, test } from 'vitest';
import type { TaskRequestInput } from '../../api/task-request';
import { startProduct } from '../../testing/product';
import { inOrder, jsonAnswer, startWireServer, type Answer } from '../../testing/wire-server';

const KEY = 'sk-ant-made-up';

type Block = [start: object, ...deltas: object[]];
type WireEvent = { type: string; [field: string]: unknown };

const events =
  (...all: WireEvent[]): Answer =>
  (response) =>
    response.end(all.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(''));

const start = { type: 'message_start', message: { id: 'msg_1', role: 'assistant', usage: { input_tokens: 100 } } };
const error = (type: string, message: string) => ({ type: 'error', error: { type, message } });

const blockEvents = ([content_block, ...deltas]: Block, index: number) => [
  { type: 'content_block_start', index, content_block },
  ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
  { type: 'content_block_stop', index },
];

const message = (stop_reason: string, ...blocks: Block[]) =>
  events(
    start,
    { type: 'ping' },
    ...blocks.flatMap(blockEvents),
    { type: 'message_delta', delta: { stop_reason }, usage: { output_tokens: 10 } },
    { type: 'message_stop' },
  );

const text = (text: string): Block => [
  { type: 'text', text: '' },
  { type: 'text_delta', text },
];
const thinking: Block = [
  { type: 'thinking', thinking: '' },
  { type: 'thinking_delta', thinking: 'Hmm.' },
  { type: 'signature_delta', signature: 'c2ln' },
];
const toolUse: Block = [
  { type: 'tool_use', id: 'toolu_1', name: 'calculator', input: {} },
  { type: 'input_json_delta', partial_json: '{"expression":' },
  { type: 'input_json_delta', partial_json: '"192*3"}' },
];

async function run(turns: Answer[], request: Partial<TaskRequestInput> = {}, env: object = { ANTHROPIC_API_KEY: KEY }) {
  const server = await startWireServer({ '/v1/messages': inOrder(...turns) });
  onTestFinished(server.stop);
  const providers = [{ id: 'claude', type: 'anthropic', base_url: `${server.url}/v1` }];
  const product = await startProduct({ config: { providers }, env: { ...env } });
  const { id } = await product.submit({ model: 'claude/claude-sonnet-4-5', ...request });
  return { task: await product.tasks.ended(id), heard: server.heard };
}

test('runs a call, and sends it back after its signed thinking', async () => {
  const redacted = { type: 'redacted_thinking', data: 'b3BhcXVl' };
  const { task, heard } = await run(
    [message('tool_use', thinking, [redacted], toolUse), message('end_turn', thinking, text('It is 576.'))],
    { requirements: { criteria: [{ kind: 'calculation_matches', value: 576 }] } },
  );
  expect(task).toMatchObject({
    status: 'verified',
    answer: 'It is 576.',
    usage: { input_tokens: 200, output_tokens: 20 },
  });
  expect(heard[1]!.headers).toMatchObject({ 'x-api-key': KEY, 'anthropic-version': '2023-06-01' });
  expect(heard[1]!.body.messages).toMatchObject([
    { role: 'user' },
    {
      content: [
        { type: 'thinking', thinking: 'Hmm.', signature: 'c2ln' },
        redacted,
        { type: 'tool_use', id: 'toolu_1', input: { expression: '192*3' } },
      ],
    },
    { role: 'user', content: [{ type: 'tool_result', tool_use_id: 'toolu_1' }] },
  ]);
});

test('leaves out the options that Anthropic refuses', async () => {
  const model_options = { temperature: 1.5, top_p: 0.9, seed: 7 };
  const { heard } = await run([message('end_turn', text('Hello.'))], { model_options });
  const { temperature, top_p, seed, max_tokens } = heard[0]!.body;
  expect({ temperature, top_p, seed, max_tokens }).toEqual({ temperature: 1, max_tokens: 32_000 });
});

test('tries again when a stream says "overloaded" before any output', async () => {
  const overloaded = error('overloaded_error', 'Overloaded');
  const { task } = await run([events(overloaded), events(start, overloaded), message('end_turn', text('Hello.'))]);
  expect(task.answer).toBe('Hello.');
});

const refusal = (status: number, words: string) => jsonAnswer(error('invalid_request_error', words), status);

test.each<[string, Answer, string, RegExp]>([
  ['a wrong key', refusal(401, 'invalid x-api-key'), 'model_error', /invalid x-api-key.*ANTHROPIC_API_KEY/],
  ['an unknown model', refusal(404, 'model: nope'), 'model_error', /nope.*model’s name/],
  ['a long prompt', refusal(400, 'prompt is too long: 9 tokens > 8 maximum'), 'context_overflow', /Send less/],
  ['a pause', message('pause_turn', text('It is')), 'model_error', /had finished/],
  ['the output limit', message('max_tokens', text('It is')), 'answer_truncated', /cut off/],
  ['a refusal', message('refusal', text('No')), 'model_error', /filter/],
  ['a cut stream', events(start, ...blockEvents(text('576'), 0)), 'model_error', /provider/],
  ['an error that quotes the key', events(start, error('api_error', `No ${KEY}`)), 'model_error', /No \[key\]/],
])('names %s', async (_, answer, reason, detail) => {
  const { task } = await run([answer]);
  expect(task.execution).toMatchObject({ reason, detail: expect.stringMatching(detail) });
});

test('names the variable of a missing key, and sends nothing', async () => {
  const { task, heard } = await run([], {}, {});
  expect([task.execution.detail, heard]).toEqual([expect.stringMatching(/ANTHROPIC_API_KEY is not set/), []]);
});
