import { expect, test } from 'vitest';
import { startProduct } from '../../testing/product';
import { calculate, call, refuse, say } from '../../testing/scripted-model';
import { errorIn } from '../error-reply';
import { countsOf } from '../model';
import { withoutMarkers } from '../tool-name';

const run = async (turns, request) => (await startProduct()).run(turns, request);
const failure = (status, error) => ({ raw: (response) => response.writeHead(status).end(JSON.stringify({ error })) });
const stream = (...chunks) => ({
  raw: (response) => response.end(chunks.map((chunk) => `data: ${JSON.stringify(chunk)}\n\n`).join('')),
});
const delta = (delta, finish_reason) => ({ choices: [{ delta, finish_reason }] });
const idsIn = ({ messages }) =>
  messages.flatMap((one) => one.tool_call_id ?? one.tool_calls?.map(({ id }) => id) ?? []);
const shortId = expect.stringMatching(/^[A-Za-z\d]{9}$/);

test.each([
  [400, 'Tool call id was call_0 but must be a-z, A-Z, 0-9, with a length of 9.'],
  [500, 'Tool call IDs should be alphanumeric strings with length 9!'],
])('sends short ids from when the server refuses its own with %i', async (status, words) => {
  const { task, requests } = await run([calculate('1+1'), refuse(status, words), calculate('2+2'), say('4')]);
  const [id] = idsIn(requests[2]);
  expect([task.answer, id]).toEqual(['4', shortId]);
  expect(idsIn(requests[3])).toEqual([id, id, shortId, shortId]);
});

test('gives a call without an id a short one', async () => {
  const tool_calls = [{ index: 0, function: { name: 'calculator', arguments: '{"expression":"1+1"}' } }];
  const { requests } = await run([stream(delta({ tool_calls }, 'tool_calls')), say('2')]);
  expect(idsIn(requests[1])).toEqual([shortId, shortId]);
});

test('drops stream_options for the rest of the run, and does not ask for ever', async () => {
  const refusal = failure(422, { message: 'Unknown parameter', param: 'stream_options' });
  const { task, requests } = await run([refusal, calculate('1+1'), refusal]);
  expect(requests.map((request) => 'stream_options' in request)).toEqual([true, false, false]);
  expect(task.execution.reason).toBe('model_error');
});

test('sends reasoning_content only with the turn that had it, until the server refuses it', async () => {
  const thinks = { ...calculate('1+1'), reasoning: 'Add.\n' };
  const refusal = refuse(400, 'reasoning_content is not permitted');
  const { requests } = await run([thinks, calculate('2+2'), refusal, say('4')]);
  const sent = ({ messages }) => messages.filter((one) => one.tool_calls).map((one) => one.reasoning_content);
  expect(sent(requests[2])).toEqual(['Add.\n', undefined]);
  expect(sent(requests[3])).toEqual([undefined, undefined]);
});

test.each([
  [{ temperature: 0 }, { message: "Unsupported value: 'temperature'" }, 'temperature'],
  [{ seed: 1, top_p: 1 }, { message: 'Unknown parameter', param: 'seed' }, 'seed'],
  [{ reasoning_effort: 'max' }, { message: 'reasoning_effort must be low or high' }, 'reasoning_effort'],
])('names the refused option of %j', async (model_options, error, name) => {
  const { task, requests } = await run([failure(400, error)], { model_options });
  expect(requests[0]).toMatchObject(model_options);
  expect(task.execution.detail).toContain(`refuses model_options.${name}.`);
});

test('points to the Responses API, and keeps the tools, when a model takes them only there', async () => {
  const { task } = await run([refuse(400, 'Function tools are not supported here. Please use /v1/responses instead.')]);
  expect(task.execution.detail).toContain('"api": "responses"');
});

test.each([
  [429, { message: 'You exceeded your current quota', type: 'insufficient_quota' }],
  [429, { message: 'Insufficient balance or no resource package' }],
  [402, { message: 'Payment required' }],
  [400, { message: 'Your credit balance is too low' }],
])('does not ask again with an empty balance (%i, %j)', async (status, error) => {
  expect((await run([failure(status, error)])).task.execution.detail).toMatch(/no credit left/);
});

test('asks again after a 408, and after a 429 in a stream only before any output', async () => {
  const limited = { error: { code: 429, message: 'Rate limited' } };
  const { task } = await run([
    refuse(408, 'Timed out', { 'retry-after-ms': '1', 'retry-after': '3600' }),
    stream(delta({ role: 'assistant', content: '' }), limited),
    stream(delta({ content: 'It' }), limited),
  ]);
  expect(task.execution.detail).toMatch(/Rate limited/);
});

test.each([
  [{ 'retry-after-ms': '250', 'retry-after': '1' }, {}, 250],
  [{ 'retry-after-ms': 'soon', 'retry-after': '2' }, {}, 2000],
  [{}, { error: { details: [{ retryDelay: '12s' }] } }, 12_000],
  [{}, {}, undefined],
])('reads the wait from %j and %j', (headers, body, wait) => {
  expect(errorIn(JSON.stringify(body), { status: 429, headers }).facts.retryAfterMs).toBe(wait);
});

test.each([
  [[100, 10, 5110], 100, 5010],
  [[100, undefined, 130], 100, 30],
  [[undefined, 30, 130], 100, 30],
  [[undefined, undefined, 130], null, 130],
  [[100, 10, 0], 100, 10],
  [[-1, -1, -1], null, null],
])('counts %j', (reported, input_tokens, output_tokens) => {
  expect(countsOf(...reported)).toEqual({ input_tokens, output_tokens });
});

test.each([
  'calculator<|channel|>commentary',
  '<|tool_call_begin|>functions.calculator<|constrain|>json',
  '[TOOL_CALLS]calculator[ARGS]',
  'calculator<｜tool▁sep｜>',
  'calculator<|chan',
])('finds the tool in %s', (name) => expect(withoutMarkers(name)).toBe('calculator'));

test('runs a tool whose name had a marker, and sends the name back without it', async () => {
  const { task, requests } = await run([call('calculator<|channel|>commentary', { expression: '1+1' }), say('2')]);
  expect(task.evidence).toMatchObject([{ tool: 'calculator', ok: true }]);
  expect(JSON.stringify(requests[1])).not.toContain('<|');
});
