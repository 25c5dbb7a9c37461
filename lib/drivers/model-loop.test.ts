import { once } from 'node:events';
import { pipeline, Readable } from 'node:stream';
import { describe, expect, test, vi } from 'vitest';
import { statusAfter } from '../contract/reduce';
import { taskSchema } from '../contract/task';
import { startProduct } from '../testing/product';
import { calculate, call, gate, hang, say, type Turn } from '../testing/scripted-model';

const is576 = { kind: 'calculation_matches', value: '576' } as const;
const checked = { requirements: { criteria: [is576] } };
const recovering = { requirements: { criteria: [is576], max_recoveries: 1 as const } };
const sum = calculate('192*3');

describe('the loop', () => {
  test('runs a call, tells the model its result, and verifies the last turn alone', async () => {
    const product = await startProduct();
    const { task, requests } = await product.run([{ ...sum, text: ['Let me see.'] }, say('It is ', '576.')], checked);
    expect(taskSchema.parse(task)).toMatchObject({
      status: 'verified',
      execution: { state: 'completed', reason: null },
      answer: 'It is 576.',
      evidence: [{ id: 'e1', attempt: 1, origin: 'executor', tool: 'calculator', ok: true, output: { result: '576' } }],
      usage: { model_calls: 2, input_tokens: 200, output_tokens: 20 },
    });
    expect(requests[1]!.messages).toContainEqual({ role: 'tool', tool_call_id: 'call_0', content: '576' });
  });

  test.each([
    ['a wrong answer', [sum, say('1576')]],
    ['a claim with no call', [say('The calculator gave 576.')]],
    ['a call written as text', [say('{"name":"calculator","arguments":{"expression":"192*3"}} 576')]],
    ['a number only in an earlier turn', [{ ...sum, text: ['576'] }, say('Done.')]],
    ['a number only in reasoning', [sum, { reasoning: '576', text: ['<think>576</think>Done.'] }]],
  ])('completes, but does not verify, %s', async (_, turns) => {
    const { task } = await (await startProduct()).run(turns, checked);
    expect([task.execution.state, task.status]).toEqual(['completed', 'verification_failed']);
  });

  test('leaves a task with no criteria unverified, and usage that is not reported null', async () => {
    const { task } = await (await startProduct()).run([{ text: ['Hello.'], usage: null }]);
    expect(task).toMatchObject({
      status: 'unverified',
      evidence: [],
      verifications: [{ outcome: 'unverified', criteria: [] }],
      usage: { model_calls: 1, input_tokens: null, output_tokens: null },
    });
  });

  test.each<[string, Turn]>([
    ['answer_truncated', { text: ['576'], finish: 'length' }],
    ['answer_truncated', { ...sum, finish: 'length' }],
    ['model_error', { text: ['576'], finish: 'content_filter' }],
    ['model_error', { text: ['576'], finish: 'aborted' }],
    ['empty_answer', say(' \n')],
    ['empty_answer', say('<think>576')],
  ])('ends %s on %j, and keeps the evidence so far', async (reason, turn) => {
    const { task } = await (await startProduct()).run([sum, turn], checked);
    expect(task).toMatchObject({ status: 'execution_failed', execution: { reason }, answer: null, verifications: [] });
    expect(task.evidence).toMatchObject([{ ok: true }]);
  });

  test('passes on the user’s instructions and options', async () => {
    const model_options = { temperature: 0, top_p: 0.5, seed: 7 };
    const { task, requests } = await (
      await startProduct()
    ).run([say('Oui.')], { instructions: 'In French.', model_options });
    expect(task.plan!.instructions).toMatch(/\n\nIn French\.$/);
    expect(requests[0]).toMatchObject({
      ...model_options,
      messages: [
        { role: 'system', content: task.plan!.instructions },
        { role: 'user', content: task.message },
      ],
    });
  });
});

describe('recovery', () => {
  test('verifies a whole new answer against the evidence of both attempts', async () => {
    const { task } = await (await startProduct()).run([sum, say('1576'), say('576')], recovering);
    expect(task).toMatchObject({
      status: 'verified',
      attempts: [
        { answer: '1576', feedback: null },
        { answer: '576', feedback: expect.stringContaining('not state') },
      ],
      verifications: [{ outcome: 'verification_failed' }, { attempt: 2, criteria: [{ evidence_ids: ['e1'] }] }],
    });
  });

  test.each([
    ['is not used after a pass', [sum, say('576')], 'verified', 1],
    [
      'happens once, and the first answer no longer counts',
      [say('576'), sum, say('As I said.')],
      'verification_failed',
      2,
    ],
    ['does not follow a failed execution', [say('')], 'execution_failed', 0],
    ['keeps the failed verdict when it breaks', [say('576'), sum, say('')], 'verification_failed', 1],
  ])('%s', async (_, turns, status, verifications) => {
    const { task } = await (await startProduct()).run(turns, recovering);
    expect([task.status, task.verifications.length]).toEqual([status, verifications]);
  });

  test('does not follow an answer with no criteria', async () => {
    const { task } = await (await startProduct()).run([say('Hello.')], { requirements: { max_recoveries: 1 } });
    expect([task.status, task.attempts.length]).toEqual(['unverified', 1]);
  });

  test('traces figures to the message, and not to its own feedback', async () => {
    const { task } = await (
      await startProduct()
    ).run([sum, say('913'), say('576')], {
      message: 'What is 192 times 3?',
      requirements: { max_recoveries: 1, criteria: [{ kind: 'numbers_supported' }] },
    });
    expect(task.verifications.map(({ outcome }) => outcome)).toEqual(['verification_failed', 'verified']);
  });
});

test.each(['verified', 'unverified'] as const)('a failed execution does not end %s', (outcome) => {
  expect(statusAfter({ state: 'failed' }, outcome)).toBe('execution_failed');
});

describe('budgets', () => {
  test.each([
    ['execution_failed', [sum, sum]],
    ['verification_failed', [say('576'), sum]],
  ])('count iterations over both attempts: %s', async (status, turns) => {
    const { task } = await (await startProduct()).run(turns, { ...recovering, limits: { max_iterations: 2 } });
    expect(task).toMatchObject({ status, execution: { reason: 'iteration_limit' } });
    expect(task.evidence.at(-1)!.ok).toBe(true);
  });

  test('end a hanging model at the plan’s deadline', async ({ onTestFinished }) => {
    const product = await startProduct();
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date'] });
    onTestFinished(() => void vi.useRealTimers());
    const asked = gate();
    const { id } = await product.begin([sum, { raw: asked.open }], { limits: { timeout_seconds: 60 } });
    await asked;
    await vi.advanceTimersByTimeAsync(59_999);
    expect((await product.tasks.get(id)).status).toBe('running');
    await vi.advanceTimersByTimeAsync(1);
    const task = await product.tasks.ended(id);
    expect(task).toMatchObject({
      execution: { reason: 'time_limit', detail: expect.stringContaining('60 seconds') },
      finished_at: task.plan!.delegation.deadline,
      turns: [{ finish: 'stop' }, { finish: 'interrupted' }],
      evidence: [{ ok: true }],
    });
  });

  const padded = { ...call('list_sources', {}), reasoning: 'x'.repeat(4800) };
  test.each<[string, Turn[]]>([
    ['as reported', [{ ...sum, usage: [2200, 50] }]],
    ['by estimate, when none are reported', [{ ...padded, usage: null }]],
    ['by estimate, when nonsense is reported', [{ ...padded, usage: [-1, 1.5] }]],
    ['by estimate, when zero is reported', [{ ...padded, usage: [0, 0] }]],
  ])('count tokens %s', async (_, turns) => {
    const limits = { max_tokens: 2000 };
    const { task } = await (await startProduct()).run(turns, { limits });
    expect(task).toMatchObject({
      execution: { reason: 'token_limit' },
      plan: { delegation: { token_allocation: 2000 } },
    });
    expect(task.evidence).toHaveLength(1);
  });

  test('send no prompt that is over the tokens left', async () => {
    const { task } = await (
      await startProduct()
    ).run([], { message: 'word '.repeat(2000), limits: { max_tokens: 2000 } });
    expect(task.execution.reason).toBe('token_limit');
  });

  test('hang up on a stream that outgrows the tokens left', async () => {
    const closed = gate();
    const endless: Turn = {
      async raw(response) {
        response.write(`data: ${JSON.stringify({ choices: [{ delta: { content: 'x'.repeat(9000) } }] })}\n\n`);
        await once(response, 'close').then(closed.open);
      },
    };
    const { task } = await (await startProduct()).run([endless], { limits: { max_tokens: 2000 } });
    await closed;
    expect(task).toMatchObject({ execution: { reason: 'token_limit' }, answer: null });
  });
});

describe('a turn that is interrupted keeps its text, and counts as a call', () => {
  const kept = {
    answer: null,
    turns: [{ text: 'Half of it', reasoning: 'Hm.', finish: 'interrupted' }],
    usage: { model_calls: 1 },
  };
  const never = new Promise(() => {});
  async function halfway(product, request = {}) {
    const { id } = await product.begin([{ reasoning: 'Hm.', text: ['Half of it', never] }], request);
    const { events } = product.watch(id);
    await expect.poll(() => events.some(({ type }) => type === 'answer.delta')).toBe(true);
    return id;
  }

  test('on a cancel', async () => {
    const product = await startProduct();
    expect(await product.tasks.cancel(await halfway(product))).toMatchObject({ ...kept, status: 'cancelled' });
  });

  test('on a stop', async () => {
    const product = await startProduct();
    const id = await halfway(product);
    await product.runtime.stopWork(0);
    expect(await product.tasks.get(id)).toMatchObject({ ...kept, execution: { reason: 'interrupted' } });
  });

  test('when the stream breaks', async () => {
    const delta = { content: 'Half of it', reasoning_content: 'Hm.' };
    const { task } = await (
      await startProduct()
    ).run([{ raw: (response) => response.end(`data: ${JSON.stringify({ choices: [{ delta }] })}\n\n`) }]);
    expect(task).toMatchObject({ ...kept, execution: { reason: 'model_error' } });
  });
});

test.each([
  [400, /answered 400: x{900}/],
  [200, /its reply is over 64 MiB/],
])('an endless reply with the status %i is hung up on', async (status, detail) => {
  const closed = gate();
  const endless = Readable.from(
    (function* () {
      for (;;) yield 'x'.repeat(2 ** 20);
    })(),
  );
  const raw = (response) => pipeline(endless, response.writeHead(status), closed.open);
  const { task } = await (await startProduct()).run([{ raw }]);
  await closed;
  expect(task.execution).toMatchObject({ reason: 'model_error', detail: expect.stringMatching(detail) });
});

describe('cancel', () => {
  test('ends a queued task, which never runs', async () => {
    const product = await startProduct({ work: false, config: { concurrency: 1 } });
    const { id } = await product.begin([]);
    const cancelled = await product.tasks.cancel(id);
    await product.runtime.work();
    await product.run([say('Next.')]);
    expect(cancelled).toMatchObject({ status: 'cancelled', plan: null });
    expect(await product.tasks.get(id)).toEqual(cancelled);
  });

  test.each([
    ['a running task', [sum, hang], 0],
    ['a recovery', [sum, say('1576'), hang], 1],
  ])('ends %s once, keeps its record and frees its place', async (_, turns, verifications) => {
    const product = await startProduct({ config: { concurrency: 1 } });
    const { id, requests } = await product.begin(turns, recovering);
    await expect.poll(() => requests.length).toBe(turns.length);
    const [task, again] = await Promise.all([product.tasks.cancel(id), product.tasks.cancel(id)]);
    expect(task).toMatchObject({ status: 'cancelled', execution: { state: 'cancelled' }, evidence: [{ ok: true }] });
    expect(task.verifications).toHaveLength(verifications);
    await product.run([say('Next.')]);
    expect([again, await product.tasks.get(id)]).toEqual([task, task]);
  });

  test('returns an ended task unchanged', async () => {
    const product = await startProduct();
    const { task } = await product.run([sum, say('576')], checked);
    expect(await product.tasks.cancel(task.id)).toEqual(task);
  });

  test('leaves one ending, wherever in a run it falls', async () => {
    const product = await startProduct();
    for (let reads = 0; reads < 15; reads++) {
      const { id } = await product.submit({ message: '192*3', ...checked });
      for (let count = 0; count < reads; count++) await new Promise(setImmediate);
      const task = await product.tasks.cancel(id);
      const types = (await product.watch(id).done).map(({ type }) => type);
      expect(['cancelled', 'verified']).toContain(task.status);
      expect(types.indexOf('task.finished')).toBe(types.length - 1);
      expect(await product.tasks.get(id)).toEqual(task);
    }
  });
});

test('a reply sees the conversation’s messages and answers, and none of its evidence', async () => {
  const product = await startProduct();
  const first = await product.run([sum, say('576')], { message: 'One', ...checked });
  const second = await product.run([say('')], { message: 'Two', reply_to: first.task.id });
  const { task, requests } = await product.run([say('576')], {
    message: 'Three',
    reply_to: second.task.id,
    ...checked,
  });
  const said = (requests[0]!.messages as { content: string }[]).slice(1).map(({ content }) => content);
  expect(said).toEqual(['One', '576', 'Two', '(No answer was given.)', 'Three']);
  expect(task).toMatchObject({ evidence: [], verifications: [{ criteria: [{ reason: 'not_called' }] }] });
});
