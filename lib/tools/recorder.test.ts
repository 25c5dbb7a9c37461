import { expect, test, vi } from 'vitest';
import { Refusal } from '../contract/errors';
import { inProcessBus } from '../queue/bus';
import { openSqlite } from '../store/sqlite';
import { createStore } from '../store/store';
import { TaskLog } from '../tasks/task-log';
import { startProduct } from '../testing/product';
import { call, say } from '../testing/scripted-model';
import { calculator } from './calculator/calculator';
import { Recorder } from './recorder';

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

test('a call is on disk before it runs, and does not run if it cannot be stored', async ({ onTestFinished }) => {
  const product = await startProduct({ work: false });
  const { id } = await product.submit();
  await product.stop();
  const store = createStore(await openSqlite(product.dataDir));
  onTestFinished(store.close);
  const log = (await TaskLog.open({ store, bus: inProcessBus() }, id))!;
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
