import { describe, expect, onTestFinished, test } from 'vitest';
import type { TaskRequestInput } from '../../api/task-request';
import { calls, chunk, CLOUD_MODEL, done, lines, LOCAL_MODEL, says, startOllama } from '../../testing/ollama-server';
import { startProduct } from '../../testing/product';
import { jsonAnswer, startWireServer, type Answer } from '../../testing/wire-server';

const calculates = calls('calculator', { expression: '192*3' }, 'I should calculate.');
const is576: Partial<TaskRequestInput> = { requirements: { criteria: [{ kind: 'calculation_matches', value: 576 }] } };

async function withOllama(turns: Answer[], models?: Record<string, object>) {
  const ollama = await startOllama(turns, models);
  onTestFinished(ollama.stop);
  const provider = { id: 'ollama', type: 'ollama', base_url: ollama.url, context_tokens: 8192, api_key_env: 'KEY' };
  const product = await startProduct({ config: { providers: [provider] }, env: { KEY: 'made-up-key' } });
  const run = async (request: Partial<TaskRequestInput> = {}) =>
    product.tasks.ended((await product.submit({ model: 'ollama/tiny:latest', ...request })).id);
  return { ollama, run };
}

test('runs a call that ends with "stop", and sends it back with its thinking and its result', async () => {
  const { ollama, run } = await withOllama([calculates, says('It is 576.')]);
  const task = await run({ ...is576, model_options: { temperature: 0, seed: 7 } });
  expect(task).toMatchObject({ status: 'verified', usage: { input_tokens: 544, output_tokens: 16 } });
  expect(ollama.bodiesAt('/api/chat')[1]).toMatchObject({
    model: 'tiny:latest',
    truncate: false,
    shift: false,
    options: { num_ctx: 8192, temperature: 0, seed: 7 },
    messages: [
      { role: 'system' },
      { role: 'user' },
      { thinking: 'I should calculate.', tool_calls: [{ function: { arguments: { expression: '192*3' } } }] },
      { role: 'tool', tool_name: 'calculator', content: expect.stringContaining('576') },
    ],
  });
  expect(ollama.bodiesAt('/api/show')).toEqual([]);
});

test('thinking is not the answer', async () => {
  const { run } = await withOllama([calculates, lines(chunk({ thinking: '576' }), chunk({ content: '1576' }), done())]);
  expect(await run(is576)).toMatchObject({ status: 'verification_failed', answer: '1576' });
});

test('reads a line that arrives in pieces, cut inside a character', async () => {
  const bytes = Buffer.from(`${JSON.stringify(chunk({ content: '€' }))}\n${JSON.stringify(done())}`);
  const cut = bytes.indexOf('€') + 1;
  const { run } = await withOllama([(out) => out.write(bytes.subarray(0, cut), () => out.end(bytes.subarray(cut)))]);
  expect((await run()).answer).toBe('€');
});

const refusal = (status: number, error: string) => jsonAnswer({ error }, status);
const begun = chunk({ content: '576' });

test.each<[string, Answer, string, RegExp]>([
  ['a long prompt', refusal(400, 'the input length exceeds the context length'), 'context_overflow', /larger context/],
  ['a context that fills up', lines(begun, done('length')), 'answer_truncated', /larger context/],
  ['an unknown model', refusal(404, "model 'tiny' not found"), 'model_error', /not found.*pull/],
  ['no tools', refusal(400, 'library/tiny:latest does not support tools'), 'model_error', /Choose one that does/],
  ['an error in the stream', lines(begun, { error: 'out of memory' }, done()), 'model_error', /out of memory/],
  ['an error that quotes the key', lines(begun, { error: 'No made-up-key' }), 'model_error', /No \[key\]/],
  ['a key where the error is cut', refusal(400, `${'x'.repeat(992)}made-up-key`), 'model_error', /x\[key\]/],
  ['a cut stream', lines(begun), 'model_error', /ended before/],
  ['a call that vanished', lines(done()), 'empty_answer', /no answer/],
  ['a web page', (response) => response.end('<html>'), 'model_error', /not in Ollama’s format/],
])('names %s', async (_, answer, reason, detail) => {
  const { run } = await withOllama([answer]);
  expect((await run(is576)).execution).toMatchObject({ reason, detail: expect.stringMatching(detail) });
});

test('says what to do when Ollama is not running', async () => {
  const { ollama, run } = await withOllama([]);
  ollama.stop();
  expect((await run()).execution.detail).toMatch(/ECONNREFUSED.*server is running/);
});

describe('local_only', () => {
  const secret = { message: 'A secret', requirements: { privacy: 'local_only' } } as const;

  test('runs a local model', async () => {
    expect((await (await withOllama([says('Kept.')])).run(secret)).answer).toBe('Kept.');
  });

  test.each<[string, Record<string, object>, RegExp]>([
    ['with remote_host', { 'tiny:latest': { ...LOCAL_MODEL, remote_host: 'https://cloud.example' } }, /cloud models/],
    ['with remote_model', { 'tiny:latest': { remote_model: 'big' } }, /cloud models/],
    ['that Ollama does not know', {}, /could not describe.*pull/],
    ['of which Ollama says nothing', { 'tiny:latest': {} }, /could not describe/],
  ])('sends nothing to a model %s', async (_, models, detail) => {
    const { ollama, run } = await withOllama([], models);
    const { execution } = await run(secret);
    expect(execution).toMatchObject({ reason: 'privacy_violation', detail: expect.stringMatching(detail) });
    expect(JSON.stringify(ollama.heard)).not.toContain(secret.message);
  });

  test('stops when the name goes to a cloud model between two turns', async () => {
    const models = { 'tiny:latest': LOCAL_MODEL };
    const swapping: Answer = (response, heard) => {
      models['tiny:latest'] = CLOUD_MODEL;
      calculates(response, heard);
    };
    const { ollama, run } = await withOllama([swapping], models);
    expect((await run(secret)).execution.reason).toBe('privacy_violation');
    expect(ollama.bodiesAt('/api/chat')).toHaveLength(1);
  });
});

test.each([
  ['none', false],
  ['max', 'high'],
] as const)('sends reasoning_effort %s as think', async (reasoning_effort, think) => {
  const { ollama, run } = await withOllama([says('Hello.')]);
  await run({ model_options: { reasoning_effort } });
  const [body] = ollama.bodiesAt('/api/chat');
  expect([body!.think, body!.options]).toEqual([think, { num_ctx: 8192 }]);
});

test('warns of an Ollama that is too old to keep a prompt whole', async () => {
  const versions = { old: '0.9.6', last: '0.12.5', first: '0.12.6-rc0', built: '0.0.0', silent: undefined };
  const server = await startWireServer(
    Object.fromEntries(
      Object.entries(versions).map(([id, version]) => [`/${id}/api/version`, jsonAnswer({ version })]),
    ),
  );
  onTestFinished(server.stop);
  const providers = Object.keys(versions).map((id) => ({ id, type: 'ollama', base_url: `${server.url}/${id}` }));
  const list = await (await startProduct({ config: { providers } })).runtime.models.list();
  expect(list.providers.filter(({ warning }) => warning)).toMatchObject([
    { id: 'old', warning: expect.stringMatching(/0\.9\.6 cuts a prompt.*0\.12\.6/) },
    { id: 'last' },
  ]);
});
