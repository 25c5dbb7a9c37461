import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { anthropic } from '../../testing/hosted/anthropic';
import { deepseek, mistral, openrouter } from '../../testing/hosted/chat';
import { google } from '../../testing/hosted/google';
import { azure, openai } from '../../testing/hosted/responses';
import { eventStream, KEY, startStandIn } from '../../testing/hosted/stand-in';
import { startProduct } from '../../testing/product';
import { jsonAnswer, startWireServer } from '../../testing/wire-server';
import { PROVIDER_TYPES } from './registry';

const asCompatible = (service) => ({
  ...service,
  provider: { type: 'openai-compatible', api_key_env: service.keyVariable },
});

const SERVICES = {
  openai,
  azure,
  google,
  mistral,
  deepseek,
  openrouter,
  anthropic,
  'deepseek as openai-compatible': asCompatible(deepseek),
  'openrouter as openai-compatible': asCompatible(openrouter),
};

const calculates = { reasoning: 'Multiply.', text: 'Let me see.', expressions: ['192*3', '1+1'] };
const answers = (text) => ({ reasoning: `I will say ${text}`, text, expressions: [] });
const hello = answers('Hello.');

async function start(service, steps, { key = KEY, query = '', ...entry } = {}) {
  const server = await startStandIn(service, steps);
  onTestFinished(server.stop);
  const provider = { id: 'hosted', ...service.provider, base_url: server.url + service.basePath + query, ...entry };
  const product = await startProduct({ config: { providers: [provider] }, env: { [service.keyVariable]: key } });
  const submit = (request = {}) => product.submit({ model: `hosted/${service.model}`, ...request });
  return { heard: server.heard, submit, run: async (request) => product.tasks.ended((await submit(request)).id) };
}

describe.each(Object.entries(SERVICES))('%s', (_, service) => {
  test('gets its reasoning and calls back, through a recovery, and its tokens are counted', async () => {
    vi.stubEnv(service.keyVariable, 'a-key-that-the-package-must-not-read');
    const fetched = vi.spyOn(globalThis, 'fetch');
    onTestFinished(() => void (vi.unstubAllEnvs(), fetched.mockRestore()));
    const { run, heard } = await start(service, [calculates, answers('It is 567.'), calculates, answers('It is 576.')]);
    const task = await run({
      model_options: { temperature: 0.5, seed: 7 },
      requirements: { criteria: [{ kind: 'calculation_matches', value: 576 }], max_recoveries: 1 },
    });
    expect(task.execution.detail).toBeFalsy();
    expect(task).toMatchObject({
      status: 'verified',
      answer: 'It is 576.',
      usage: { model_calls: 4, input_tokens: 400, output_tokens: 120 },
    });
    expect(task.turns[0]).toMatchObject({ reasoning: 'Multiply.', text: 'Let me see.' });
    expect(JSON.stringify(heard)).not.toContain('must-not-read');
    expect(fetched).not.toHaveBeenCalled();
  });

  test('tells an overflow, follows no redirect, and makes no call from a stream that was cut', async () => {
    const elsewhere = await startWireServer({});
    onTestFinished(elsewhere.stop);
    const redirect = (response) => response.writeHead(307, { location: elsewhere.url + service.turnPath }).end();
    const events = service.eventsOf({ ...calculates, number: 1 });
    const { run } = await start(service, [
      service.overflow,
      redirect,
      eventStream(events.slice(0, service === anthropic ? -2 : -1)),
    ]);
    expect((await run()).execution.reason).toBe('context_overflow');
    expect((await run()).execution.detail).toMatch(/307.*not followed/);
    expect(elsewhere.heard).toEqual([]);
    expect(await run()).toMatchObject({ evidence: [], execution: { reason: 'model_error' } });
  });

  test('is asked again after a rate limit that opens its stream', async () => {
    const { run } = await start(service, [eventStream([service.rateLimit]), hello]);
    expect(await run()).toMatchObject({ answer: 'Hello.', usage: { model_calls: 1 } });
  });

  test('refuses a key, which is not quoted', async () => {
    const task = await (await start(service, [], { key: 'another-made-up-key' })).run();
    expect(task.execution.detail).toMatch(new RegExp(`\\[key\\].*Check the key in ${service.keyVariable}`));
    expect(JSON.stringify(task)).not.toContain('another-made-up-key');
  });

  test('is sent nothing of a local_only task when it is remote', async () => {
    const { submit, heard } = await start(service, [], { local: false });
    await expect(submit({ requirements: { privacy: 'local_only' } })).rejects.toMatchObject({
      code: 'privacy_violation',
    });
    expect(heard).toEqual([]);
  });

  test('keeps the query of its address', async () => {
    const echo = (response) => jsonAnswer({ error: response.req.url }, 400)(response);
    const task = await (await start(service, [echo], { query: '?api-version=a/' })).run();
    expect(task.execution.detail).toMatch(/\w\?(?:alt=sse&)?api-version=a\/\./);
  });
});

const thinkingConfig = (config) => ({ generationConfig: { thinkingConfig: config } });
const gemini2 = { ...google, model: 'gemini-2.5-flash', turnPath: google.turnPath.replace('3', '2.5') };

test.each([
  ['openai', openai, 'low', { reasoning: { effort: 'low' } }],
  ['a deployment of any name', { ...azure, model: 'ours' }, 'high', { reasoning: { effort: 'high' } }],
  ['Gemini 3', google, 'max', thinkingConfig({ thinkingLevel: 'high' })],
  ['Gemini 2.5', gemini2, 'none', thinkingConfig({ thinkingBudget: 0 })],
  ['mistral', mistral, 'medium', { reasoning_effort: 'high' }],
  ['deepseek', deepseek, 'none', { thinking: { type: 'disabled' } }],
  ['deepseek', deepseek, 'minimal', { reasoning_effort: 'low' }],
  ['openrouter', openrouter, 'high', { reasoning: { effort: 'high' } }],
  ['Claude 4.6', anthropic, 'low', { thinking: { type: 'adaptive' }, output_config: { effort: 'low' } }],
  ['Claude 4.5', { ...anthropic, model: 'claude-haiku-4-5' }, 'low', { thinking: { budget_tokens: 2048 } }],
])('reasoning_effort reaches %s in its own words (%#)', async (_, service, reasoning_effort, sent) => {
  const { run, heard } = await start(service, [hello]);
  expect((await run({ model_options: { reasoning_effort } })).answer).toBe('Hello.');
  expect(heard[0].body).toMatchObject(sent);
});

test('broken arguments through OpenRouter do not become a call without any', async () => {
  const call = { index: 0, id: 'a', type: 'function', function: { name: 'calculator', arguments: '{"expr' } };
  const rest = { index: 0, function: { arguments: 'ession":' } };
  const chunk = (fragment, finish_reason) => ({ choices: [{ delta: { tool_calls: [fragment] }, finish_reason }] });
  const task = await (await start(openrouter, [eventStream([chunk(call), chunk(rest, 'tool_calls')]), hello])).run();
  expect(task.turns[0].calls).toEqual([{ name: 'calculator', arguments: '{"expression":' }]);
});

test.each([
  ['openai', 'https://api.openai.com/v1', undefined, '/responses'],
  ['openai', 'https://api.openai.com/v1', 'chat', '/chat/completions'],
  ['openai', 'https://gateway.example/v1', undefined, '/chat/completions'],
  ['azure', 'https://ours.openai.azure.com/openai/v1', undefined, '/responses'],
  ['azure', 'https://ours.openai.azure.com/openai/deployments/d', undefined, '/chat/completions'],
  ['google', 'https://gemini.example', undefined, '/models/..%2Fm%3Fx:streamGenerateContent?alt=sse'],
])('%s at %s with api %s asks for %s', async (type, root, api, path) => {
  const send = vi.fn().mockRejectedValue(new Error('Not sent'));
  const model = await PROVIDER_TYPES[type].speak({
    provider: { api },
    model: '../m?x',
    root,
    refused: new Set(),
    send,
  });
  const pieces = model.stream({ system: '', messages: [], tools: [], options: {} }, new AbortController().signal);
  await expect(pieces.next()).rejects.toThrow('Not sent');
  expect(send.mock.calls[0][0]).toBe(root + path);
});

test('lists the Gemini models that can chat, by the names that a task uses', () => {
  const models = [
    { name: 'models/gemini-3-flash', supportedGenerationMethods: ['generateContent'] },
    { name: 'models/gemini-embedding-001', supportedGenerationMethods: ['embedContent'] },
  ];
  expect(PROVIDER_TYPES.google.listing.reply.parse({ models })).toEqual([{ name: 'gemini-3-flash' }]);
});
