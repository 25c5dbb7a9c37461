import { cpSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { TINY_JUDGE, tinyJudgeEnv } from '../../testing/judge';
import { tempFolder } from '../../testing/product';
import type { SourceText } from '../judgment';
import { RUNTIME_LIST } from './files';
import { readJudgeSetup, type JudgeSetup } from './setup';
import { createJudgeThread } from './thread';

const sources: SourceText[] = [{ text: TINY_JUDGE.source, format: 'text' }];
const never = new AbortController().signal;
const claims = (count: number) => Array<string>(count).fill(TINY_JUDGE.entailed[0]!);

function startThread(changes: Partial<JudgeSetup> = {}, idleMs?: number) {
  const thread = createJudgeThread({ ...readJudgeSetup(tinyJudgeEnv()), ...changes }, idleMs);
  onTestFinished(thread.close);
  return thread;
}

function copyOf(folder: 'modelFolder' | 'runtimeFolder') {
  const copy = tempFolder();
  cpSync(readJudgeSetup(tinyJudgeEnv())[folder], copy, { recursive: true });
  return copy;
}

test('tells what follows from a source, what contradicts it and what is unrelated', async () => {
  const thread = startThread();
  const verdicts = async (statements: string[]) =>
    new Set((await thread.judge(sources, statements, never)).map(({ verdict }) => verdict));
  expect(await verdicts(TINY_JUDGE.entailed)).toEqual(new Set(['supported']));
  expect(await verdicts(TINY_JUDGE.contradicted)).toEqual(new Set(['contradicted']));
  expect(await verdicts(TINY_JUDGE.unrelated)).toEqual(new Set(['unsupported']));
});

test('a task with many claims does not hold up a later one with few', async () => {
  const thread = startThread();
  const ended: number[] = [];
  await Promise.all(
    [500, 2].map(async (count) => ended.push((await thread.judge(sources, claims(count), never)).length)),
  );
  expect(ended).toEqual([2, 500]);
});

test('a cancel gives its reason, and the thread goes on for others', async () => {
  const thread = startThread();
  const controller = new AbortController();
  const long = thread.judge(sources, claims(100_000), controller.signal);
  await thread.judge(sources, claims(1), never);
  controller.abort(new Error('Out of time.'));
  await expect(long).rejects.toThrow('Out of time.');
  expect(await thread.judge(sources, claims(1), never)).toHaveLength(1);
});

test('closing ends the work under way, and no more is taken', async () => {
  const thread = startThread();
  const long = thread.judge(sources, claims(100_000), never).catch(String);
  await thread.judge(sources, claims(1), never);
  await thread.close();
  expect(await long).toContain('stopped before it had judged every claim');
  await expect(thread.judge(sources, claims(1), never)).rejects.toThrow('stopped');
});

test('a cancelled task leaves the thread idle, which lets the model go and checks it again on its next use', async () => {
  const modelFolder = copyOf('modelFolder');
  const thread = startThread({ modelFolder }, 0);
  const controller = new AbortController();
  const long = thread.judge(sources, claims(1_000_000), controller.signal).catch(String);
  await thread.judge(sources, claims(1), never);
  // A loaded model does not read this again.
  writeFileSync(join(modelFolder, 'config.json'), '{}');
  expect(await thread.judge(sources, claims(1), never)).toHaveLength(1);
  controller.abort();
  await long;
  await expect.poll(() => thread.judge(sources, claims(1), never).catch(String)).toContain('config.json is not as');
});

test('a damaged runtime is not loaded', async () => {
  const runtimeFolder = copyOf('runtimeFolder');
  const files: { name: string }[] = JSON.parse(readFileSync(join(runtimeFolder, RUNTIME_LIST), 'utf8'));
  truncateSync(join(runtimeFolder, files.find(({ name }) => name.endsWith('.node'))!.name), 1000);
  await expect(startThread({ runtimeFolder }).judge(sources, claims(1), never)).rejects.toThrow(
    /its runtime is not as it was published.*proofrun judge download/,
  );
});

test('a model that the memory cannot hold is refused before it is loaded', async () => {
  const model = { ...readJudgeSetup(tinyJudgeEnv()).model, memory_bytes: 1e15 };
  await expect(startThread({ model }).judge(sources, claims(1), never)).rejects.toThrow(
    /needs 1,000,000,000 MB of memory.*name a chat model/,
  );
});
