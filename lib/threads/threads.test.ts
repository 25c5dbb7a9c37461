import { setImmediate } from 'node:timers/promises';
import type { Worker } from 'node:worker_threads';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createThreads, MAX_THREADS, OverCap } from './threads';

const COSTLY = 'É  '.repeat(4_000_000);

test('a job over the cap on its heap is stopped, and the next one runs', async () => {
  const threads = createThreads({ seconds: 60, mebibytes: 32 });
  await expect(threads.run('searchText', [COSTLY, 'x'])).rejects.toEqual(
    new OverCap('needs more than 32 MiB of memory'),
  );
  expect(await threads.run('searchText', ['a b', 'b'])).toHaveLength(1);
});

test('memory outside the heap counts too', async () => {
  const rss = vi
    .spyOn(process.memoryUsage, 'rss')
    .mockReturnValueOnce(0)
    .mockReturnValue(2 ** 40);
  onTestFinished(() => rss.mockRestore());
  await expect(createThreads().run('searchText', [COSTLY, 'x'])).rejects.toThrow('more than 1536 MiB');
});

test('a job over the cap on time is stopped', async () => {
  const threads = createThreads({ seconds: 0, mebibytes: 1024 });
  await expect(threads.run('searchText', [COSTLY, 'x'])).rejects.toThrow('longer than 0 seconds');
});

test('a step of either clock is no time that a job has had', async () => {
  const [monotonic, wall] = [performance.now.bind(performance), Date.now];
  let step = 0;
  vi.spyOn(performance, 'now').mockImplementation(() => monotonic() + step);
  vi.spyOn(Date, 'now').mockImplementation(() => wall() + step);
  const watching = vi.spyOn(process.memoryUsage, 'rss');
  onTestFinished(() => void vi.restoreAllMocks());
  const job = createThreads().run('searchText', [COSTLY, 'x']);
  await vi.waitFor(() => expect(watching).toHaveBeenCalled(), { interval: 1, timeout: 20_000 });
  step = 3_600_000;
  expect(await job).toEqual([]);
});

test('a refusal crosses the thread whole', async () => {
  await expect(createThreads().run('parseSuite', [Buffer.from('{}')])).rejects.toMatchObject({
    name: 'Refusal',
    status: 422,
    issues: expect.arrayContaining([expect.objectContaining({ message: expect.any(String) })]),
  });
});

test('a signal ends the threads of its jobs, and a job that waited behind them runs', async () => {
  const started: Worker[] = [];
  const note = (worker) => void started.push(worker);
  process.on('worker', note);
  onTestFinished(() => void process.off('worker', note));
  const threads = createThreads();
  await Promise.all(Array.from({ length: MAX_THREADS }, () => threads.run('searchText', ['a', 'a'])));
  const busy = [...started];
  expect(busy).toHaveLength(MAX_THREADS);

  const stop = new AbortController();
  const stopped = Array.from({ length: MAX_THREADS + 1 }, () =>
    threads.run('searchText', [COSTLY, 'x'], stop.signal).catch((reason) => reason),
  );
  const waiting = threads.run('searchText', ['a b', 'b']);
  await setImmediate();
  const terminations = busy.map((worker) => vi.spyOn(worker, 'terminate'));
  stop.abort('cancelled');

  expect(new Set(await Promise.all(stopped))).toEqual(new Set(['cancelled']));
  for (const terminate of terminations) expect(terminate).toHaveBeenCalled();
  expect(await waiting).toHaveLength(1);
});
