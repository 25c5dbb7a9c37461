import { readFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { packagePath } from '../installation';
import { tempFolder, writeFiles } from '../testing/product';
import { createThreads, OverCap } from '../threads/threads';
import { Folder } from './folder';
import { createReader } from './reader';

async function readerOf(bytes: Uint8Array | string = readFileSync(packagePath('lib/testing/samples/report.pdf'))) {
  const folder = tempFolder();
  writeFiles(folder, { 'a.pdf': bytes });
  const entry = await new Folder(folder, () => false).find('a.pdf');
  const threads = createThreads();
  const read = createReader(threads);
  return { jobs: vi.spyOn(threads, 'run'), read: (signal?: AbortSignal) => read(entry, signal) };
}

test('a parse that two share stops when the last leaves, and the next reader starts afresh', async () => {
  const { jobs, read } = await readerOf();
  jobs.mockReturnValueOnce(new Promise(() => {}));
  const [first, second] = [new AbortController(), new AbortController()];
  const joined = [first, second].map(({ signal }) => vi.spyOn(signal, 'addEventListener'));
  const [firstRead, secondRead] = [first, second].map(({ signal }) => read(signal).catch((reason) => reason));
  await vi.waitFor(() => joined.forEach((listener) => expect(listener).toHaveBeenCalled()));
  const jobSignal = jobs.mock.calls[0][2]!;

  first.abort('first');
  expect([await firstRead, jobs.mock.calls.length, jobSignal.aborted]).toEqual(['first', 1, false]);
  second.abort('second');
  expect([await secondRead, jobSignal.aborted]).toEqual(['second', true]);
  expect((await read()).text).toContain('efficient');
});

test.each([new OverCap('takes longer than 60 seconds'), new Error('The thread was lost.')])(
  'a passing failure is not remembered: %s',
  async (failure) => {
    const { jobs, read } = await readerOf();
    jobs.mockRejectedValueOnce(failure);
    await expect(read()).rejects.toThrow(failure.message);
    expect((await read()).text).toContain('efficient');
  },
);

test('a damaged file is parsed only once', async () => {
  const { jobs, read } = await readerOf('%PDF-1.4 and no more');
  await expect(read()).rejects.toThrow('is damaged');
  await expect(read()).rejects.toThrow('is damaged');
  expect(jobs).toHaveBeenCalledTimes(1);
});
