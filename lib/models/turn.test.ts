import { describe, expect, test } from 'vitest';
import { startProduct } from '../testing/product';
import { calculate, refuse, say, type Turn } from '../testing/scripted-model';
import { wordsOf } from './error-reply';
import { describeProviderError, ProviderError } from './provider-error';

const now = { 'retry-after': '0' };
const stream = (...chunks: object[]): Turn => ({
  raw: (response) => response.end(chunks.map((chunk) => `data: ${JSON.stringify(chunk)}\n\n`).join('')),
});
const delta = (delta: object, finish_reason?: string) => ({ choices: [{ delta, finish_reason }] });
const noTools = refuse(400, 'gemma does not support tools');

test.each<[string, Turn[]]>([
  ['429 and 5xx', [refuse(429, 'Slow down', now), refuse(503, 'Loading', now)]],
  ['a Retry-After that is a date', [refuse(429, 'Slow down', { 'retry-after': new Date(0).toUTCString() })]],
  ['a connection closed before any output', [{ raw: (response) => response.destroy() }]],
])('retries %s, as one model call', async (_, failures) => {
  const { task } = await (await startProduct()).run([...failures, say('Hello.')]);
  expect(task).toMatchObject({ answer: 'Hello.', usage: { model_calls: 1 } });
});

test.each<[string, Turn[], string, RegExp]>([
  ['a fourth refusal', Array(4).fill(refuse(500, 'Out of memory', now)), 'model_error', /500: Out of memory/],
  ['a wait past the deadline', [refuse(429, 'Quota', { 'retry-after': '3600' })], 'model_error', /Quota\. Wait/],
  ['a wrong key', [refuse(401, 'Bad key')], 'model_error', /Bad key.*api_key_env/],
  ['an unknown model', [refuse(404, 'No model')], 'model_error', /No model.*name/],
  ['a redirect', [refuse(307, 'Moved', { location: '/v1/chat/completions' })], 'model_error', /not followed/],
  ['a full context', [refuse(500, 'exceeds the available context size')], 'context_overflow', /Send less/],
  [
    'llama.cpp’s full context',
    [refuse(400, 'request (20000 tokens) exceeds the available context size (16384 tokens), try increasing it')],
    'context_overflow',
    /20000 tokens/,
  ],
  ['a cut stream', [stream(delta({ content: '576' }))], 'model_error', /provider/],
  [
    'a call that was announced and never came',
    [stream(delta({ content: '576, so' }, 'tool_calls'))],
    'model_error',
    /had finished/,
  ],
  [
    'a cut that a later frame calls a stop',
    [stream(delta({ content: '576' }, 'length'), delta({}, 'stop'))],
    'answer_truncated',
    /cut off/,
  ],
  [
    'an error sent as a success',
    [{ raw: (response) => response.end('{"error":"Unexpected endpoint"}') }],
    'model_error',
    /Unexpected endpoint/,
  ],
  ['a refusal', [stream(delta({ refusal: 'I cannot.' }, 'stop'))], 'model_error', /content filter/],
  ['a chunk of another shape', [stream({ choices: 'none' })], 'model_error', /not a chat completion/],
  ['a web page', [{ raw: (response) => response.end('<html></html>') }], 'model_error', /provider/],
  [
    'an error before a finish',
    [stream(delta({ content: '576' }), { error: { message: 'GPU lost' } }, delta({}, 'stop'))],
    'model_error',
    /GPU lost/,
  ],
])('gives up on %s', async (_, turns, reason, detail) => {
  const { task } = await (await startProduct()).run(turns);
  expect(task).toMatchObject({ answer: null, execution: { reason, detail: expect.stringMatching(detail) } });
});

describe('a model without tools', () => {
  test('is asked again without them', async () => {
    const { task, requests } = await (await startProduct()).run([noTools, say('Hello.')]);
    expect([task.answer, ...requests.map((request) => 'tools' in request)]).toEqual(['Hello.', true, false]);
  });

  test('fails a task whose criterion needs one', async () => {
    const product = await startProduct();
    const { task } = await product.run([noTools], {
      requirements: { criteria: [{ kind: 'calculation_matches', value: 1 }] },
    });
    expect(task.execution.detail).toMatch(/Choose one that does/);
  });
});

describe('the key', () => {
  const withKey = (KEY: string) => startProduct({ provider: { api_key_env: 'KEY' }, env: { KEY } });

  test('is sent, but not stored when the provider quotes it', async () => {
    const quoting: Turn = {
      raw: (response) => response.writeHead(401).end(`Not ${response.req.headers.authorization}`),
    };
    const { task } = await (await withKey('sk-made-up-key')).run([quoting]);
    expect(task.execution.detail).toContain('Not Bearer [key].');
  });

  test('is not stored when an error inside the stream quotes it', async () => {
    const { task } = await (await withKey('sk-made-up-key')).run([stream({ error: { message: 'No sk-made-up-key' } })]);
    expect(task.execution.detail).toContain('No [key].');
  });

  test('of an openai provider comes from OPENAI_API_KEY', async () => {
    const product = await startProduct({ provider: { type: 'openai' }, env: { OPENAI_API_KEY: 'k' } });
    const echo: Turn = { raw: (out) => stream(delta({ content: out.req.headers.authorization }, 'stop')).raw!(out) };
    expect((await product.run([echo])).task.answer).toBe('Bearer k');
  });

  test('is not stored when it is no valid header', async () => {
    const { task } = await (await withKey('sk-made\nup-key')).run([]);
    expect(task.execution.reason).toBe('model_error');
    expect(task.execution.detail).not.toContain('sk-made');
  });
});

test('takes arguments sent as an object', async () => {
  const tool_calls = [{ index: 0, id: 'a', function: { name: 'calculator', arguments: { expression: '1+1' } } }];
  const { task } = await (await startProduct()).run([stream(delta({ tool_calls }, 'stop')), say('2')]);
  expect(task.evidence).toMatchObject([{ output: { result: '2' } }]);
});

test('keeps the digits of an id in arguments sent as an object, and a long fraction a number', async () => {
  const call =
    '{"index":0,"id":"a","function":{"name":"x","arguments":{"id":1234567890123456789,"at":48.858370099999997}}}';
  const raw = (response) =>
    response.end(`data: {"choices":[{"delta":{"tool_calls":[${call}]},"finish_reason":"stop"}]}\n\n`);
  const { task } = await (await startProduct()).run([{ raw }, say('Done.')]);
  expect(task.evidence[0].input).toEqual({ id: '1234567890123456789', at: 48.858370099999995 });
});

test('takes a call whose name comes last, and gives Gemini its signature back', async () => {
  const extra_content = { google: { thought_signature: 'c2ln' } };
  const fragments = [
    { index: 0, id: 'a', function: { arguments: '{"expression":' }, extra_content },
    { index: 0, function: { name: 'calculator', arguments: '"1+' } },
    { index: 0, function: { arguments: '1"}' } },
  ];
  const turn = stream(...fragments.map((fragment) => delta({ tool_calls: [fragment] })), delta({}, 'tool_calls'));
  const { requests } = await (await startProduct()).run([turn, say('2')], { model_options: { seed: 7 } });
  const sent = { id: 'a', function: { name: 'calculator', arguments: '{"expression":"1+1"}' }, extra_content };
  expect(requests[1]).toMatchObject({
    seed: 7,
    stream_options: { include_usage: true },
    messages: [
      { role: 'system' },
      { role: 'user' },
      { content: null, tool_calls: [sent] },
      { tool_call_id: 'a', content: '2' },
    ],
  });
});

test('takes content as a list, with reasoning inside', async () => {
  const content = [
    { type: 'thinking', thinking: [{ type: 'text', text: 'Hmm.' }] },
    { type: 'text', text: 'Hello.' },
  ];
  const { task } = await (
    await startProduct()
  ).run([stream({ choices: [] }, delta({ content }, ''), delta({}, 'eos'))]);
  expect(task.turns).toMatchObject([{ text: 'Hello.', reasoning: 'Hmm.', finish: 'stop' }]);
});

test('gives a repeated call id a new one', async () => {
  const { requests } = await (await startProduct()).run([calculate('1+1'), calculate('2+2'), say('4')]);
  const ids = (requests[2]!.messages as { tool_call_id?: string }[]).flatMap(({ tool_call_id }) => tool_call_id ?? []);
  expect(new Set(ids).size).toBe(2);
});

test.each(['No', '{"error":"No"}', '{"error":{"message":"No"}}', '{"detail":"No"}', '[{"error":{"message":"No"}}]'])(
  'finds the words in %s',
  (body) => expect(wordsOf(body)).toBe('No'),
);

test('says what to check when nothing listens', () => {
  expect(describeProviderError(new ProviderError('refused', { code: 'ECONNREFUSED' }))).toMatch(/server is running/);
});
