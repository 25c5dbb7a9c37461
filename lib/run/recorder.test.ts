import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { Refusal } from '../contract/errors';
import { inProcessBus } from '../queue/bus';
import { openSqlite } from '../store/sqlite';
import { createStore } from '../store/store';
import { startProduct } from '../testing/product';
import { call, say } from '../testing/scripted-model';
import { aliasOf } from '../tools/alias';
import { calculator } from '../tools/calculator/calculator';
import type { Tool } from '../tools/tool';
import { Recorder } from './recorder';
import { TaskLog } from './task-log';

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

async function openLog() {
  const product = await startProduct({ work: false });
  const { id } = await product.submit();
  await product.stop();
  const store = createStore(await openSqlite(product.dataDir));
  onTestFinished(store.close);
  const log = (await TaskLog.open({ store, bus: inProcessBus() }, id))!;
  return { id, store, log };
}

test('a call is on disk before it runs, and does not run if it cannot be stored', async () => {
  const { id, store, log } = await openLog();
  const storedWhenRun: string[] = [];
  const run: typeof calculator.run = async (...given) => {
    storedWhenRun.push((await store.logs.read(id)).at(-1)!.type);
    return calculator.run(...given);
  };
  const recorder = new Recorder(log, { offered: [{ ...calculator, run }], named: [] }, new AbortController().signal);
  const sum = { id: 'a', name: 'calculator', arguments: '{"expression":"1+1"}' };

  await recorder.runModelCall(1, sum);
  vi.spyOn(store.logs, 'append').mockRejectedValueOnce(new Refusal('storage_unavailable', 'The disk is full.'));
  await expect(recorder.runModelCall(1, sum)).rejects.toThrow('The disk is full.');
  expect(storedWhenRun).toEqual(['tool.started']);
  expect(log.task.evidence.map(({ ok }) => ok)).toEqual([true, false]);
});

describe('tools with effects', () => {
  async function start(ok: boolean | null = true) {
    const { store, log } = await openLog();
    const run = vi.fn<Tool['run']>(async () => ({ outcome: { ok, output: null, error: null }, text: '' }));
    const [pay, mail, reset] = ['a__pay', 'a__mail.send', 'a__reset'].map((name) => ({
      ...calculator,
      name,
      hasEffects: true,
      run,
    }));
    const stop = new AbortController();
    const recorder = new Recorder(log, { offered: [pay, mail], named: [pay, reset] }, stop.signal);
    return { store, log, run, stop, recorder };
  }
  const asked = (name = 'a__pay', sum = 5) => ({ id: 'a', name: aliasOf(name), arguments: JSON.stringify({ sum }) });

  test.each([
    ['the same call in the recovery', true, 2, asked(), 1],
    ['the same call after an unknown outcome', null, 2, asked(), 1],
    ['the same call in one attempt', true, 1, asked(), 2],
    ['other arguments', true, 2, asked('a__pay', 6), 2],
    ['another tool', true, 2, asked('a__mail.send'), 2],
    ['a tool that only the runner may call', true, 1, asked('a__reset'), 1],
  ])('a call, then %s', async (_, ok, attempt, second, runs) => {
    const { recorder, run } = await start(ok);
    expect((await recorder.runModelCall(1, asked())).failed).toBe(!ok);
    await recorder.runModelCall(attempt, second);
    expect(run).toHaveBeenCalledTimes(runs);
  });

  test('a setup call is no effect of the model’s', async () => {
    const { recorder, run } = await start();
    await recorder.runOwnCall({ attempt: 1, origin: 'setup', tool: 'a__pay', input: { sum: 5 } });
    await recorder.runModelCall(2, asked());
    expect(run).toHaveBeenCalledTimes(2);
  });

  test('a call is not made if the task ends while it is stored', async () => {
    const { store, log, run, stop, recorder } = await start();
    vi.spyOn(store.logs, 'append').mockImplementationOnce(async () => stop.abort());
    await expect(recorder.runModelCall(1, asked())).rejects.toThrow('aborted');
    expect([run.mock.calls, log.task.evidence[0].ok]).toEqual([[], false]);
  });

  test('a call past a turn’s limit is recorded under the tool’s real name', async () => {
    const { recorder, log } = await start();
    recorder.refuseExcess(1, [asked('a__mail.send')]);
    expect(log.task.evidence).toMatchObject([{ tool: 'a__mail.send', ok: false }]);
  });
});
