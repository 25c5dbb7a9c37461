import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { BUILTIN_JUDGE, whyNotReady } from '../../contract/judges';
import { startHub, WEIGHTS, type Hub } from '../../testing/hub';
import { TINY_JUDGE, tinyJudgeEnv } from '../../testing/judge';
import { tempFolder } from '../../testing/product';
import { createBuiltinJudge, type BuiltinJudge } from './builtin-judge';
import { readJudgeSetup, type JudgeSetup } from './setup';

let hub: Hub;
beforeEach(async () => {
  hub = await startHub();
  vi.stubEnv('no_proxy', hub.env.no_proxy);
});
afterEach(() => hub.stop());

function openJudge(env = {}, changes: Partial<JudgeSetup> = {}) {
  const whole = { ...hub.env, ...env };
  const judge = createBuiltinJudge(whole, { ...readJudgeSetup(whole), ...changes });
  onTestFinished(judge.close);
  return judge;
}

async function verdictOf(judge: BuiltinJudge) {
  const sources = [{ text: TINY_JUDGE.source, format: 'text' as const }];
  const [judgment] = await judge.judge(sources, [TINY_JUDGE.entailed[0]!], new AbortController().signal);
  return judgment!.verdict;
}

const afterDownload = (judge: BuiltinJudge) => judge.download().then(judge.status);
const halfway = (judge: BuiltinJudge) =>
  expect.poll(async () => (await judge.status()).progress?.bytes).toBeGreaterThan(30_000);
const weights = () => join(hub.setup.modelFolder, WEIGHTS);
const lock = () => join(hub.setup.folder, '.download');
const fileNames = () => hub.setup.model.files.map(({ name }) => name);

test('fetches nothing unasked, then each file once, and judges under its own name', async () => {
  const judge = openJudge();
  expect(whyNotReady(await judge.status())).toContain('proofrun judge download');
  await expect(verdictOf(judge)).rejects.toThrow('not on the machine that ran this task');
  expect(hub.asked).toEqual([]);

  await Promise.all([judge.download(), judge.download()]);
  expect((await afterDownload(judge)).state).toBe('ready');
  expect(hub.asked).toEqual(fileNames());
  expect(await verdictOf(judge)).toBe('supported');
  expect(judge.model).toEqual({ repository: TINY_JUDGE.repository, revision: TINY_JUDGE.revision });
});

test('a second download into the same folder follows the first', async () => {
  const [first, second] = [openJudge(), openJudge()];
  const goOn = hub.holdHalfway();
  void first.download();
  await halfway(second);
  const followed = afterDownload(second);
  goOn();
  expect((await followed).state).toBe('ready');
  expect(hub.asked).toEqual(fileNames());
});

test('a cancel leaves no part of a file, and the next download keeps the whole ones', async () => {
  const judge = openJudge();
  hub.holdHalfway();
  void judge.download();
  await halfway(judge);
  await judge.cancelDownload();
  expect(await judge.status()).toMatchObject({ state: 'missing', problem: null });
  expect([existsSync(weights()), existsSync(lock())]).toEqual([false, false]);
  expect((await afterDownload(judge)).state).toBe('ready');
  expect(hub.asked.filter((name) => name === 'config.json')).toHaveLength(1);
});

test('what a killed download left is cleared away', async () => {
  mkdirSync(join(lock(), 'scratch'), { recursive: true });
  utimesSync(lock(), 0, 0);
  const judge = openJudge();
  expect((await judge.status()).state).toBe('missing');
  expect((await afterDownload(judge)).state).toBe('ready');
  expect(existsSync(lock())).toBe(false);
});

test.each<[string, Parameters<Hub['answerOnce']>[1], RegExp]>([
  [
    'a refusal',
    (response) => response.writeHead(403).end(),
    /answered 403 when asked for model.safetensors.*HF_ENDPOINT/,
  ],
  ['an outage', (response) => response.writeHead(503).end(), /answered 503.*Try again later/],
  ['other bytes', (response, content) => response.end(content.reverse()), /not have the pinned size and SHA-256/],
  ['too few bytes', (response, content) => response.end(content.subarray(1)), /not have the pinned size/],
  [
    'bytes without end',
    (response, content) => response.write(Buffer.concat([content, content])),
    /not have the pinned size/,
  ],
  [
    'a lost connection',
    (response, content) => response.write(content.subarray(9), () => response.destroy()),
    /broke off/,
  ],
])('%s is named, and leaves nothing that passes for whole', async (_, answer, problem) => {
  const judge = openJudge();
  hub.answerOnce(WEIGHTS, answer);
  expect(await afterDownload(judge)).toMatchObject({ state: 'missing', problem: expect.stringMatching(problem) });
  expect([existsSync(weights()), existsSync(lock())]).toEqual([false, false]);
  expect(await afterDownload(judge)).toMatchObject({ state: 'ready', problem: null });
});

test.runIf(existsSync('/dev/full'))('a full disk is named', async () => {
  hub.answerOnce('config.json', (response, content) => {
    const scratch = readdirSync(lock(), { withFileTypes: true }).find((entry) => entry.isDirectory())!;
    symlinkSync('/dev/full', join(lock(), scratch.name, WEIGHTS));
    response.end(content);
  });
  expect((await afterDownload(openJudge())).problem).toMatch(/is full.*PROOFRUN_MODELS_DIR/);
});

test('a hub that is away, a wrong address and a folder that cannot be made are each named', async () => {
  const away = await startHub();
  away.stop();
  const problemWith = async (env: object) => (await afterDownload(openJudge(env))).problem;
  expect(await problemWith({ HF_ENDPOINT: away.env.HF_ENDPOINT })).toMatch(/could not be reached.*ECONNREFUSED/);
  expect(await problemWith({ HF_ENDPOINT: 'mirror' })).toContain('HF_ENDPOINT must be an http or https address');
  const file = join(tempFolder(), 'file');
  writeFileSync(file, '');
  expect(await problemWith({ PROOFRUN_MODELS_DIR: file })).toContain(`could not be saved in ${file}`);
});

test('a folder that was filled by hand needs no download', async () => {
  cpSync(readJudgeSetup(tinyJudgeEnv()).modelFolder, hub.setup.modelFolder, { recursive: true });
  const judge = openJudge();
  expect((await judge.status()).state).toBe('ready');
  expect(await verdictOf(judge)).toBe('supported');
  await judge.download();
  expect(hub.asked).toEqual([]);
});

test('a file that was cut short shows at once, a changed one at first use, and a download mends either', async () => {
  const judge = openJudge();
  await judge.download();
  truncateSync(weights(), 100);
  expect(whyNotReady(await judge.status())).toMatch(/damaged: model.safetensors.*proofrun judge download/);
  expect((await afterDownload(judge)).state).toBe('ready');

  writeFileSync(weights(), readFileSync(weights()).fill(0, 50_000));
  await expect(verdictOf(judge)).rejects.toThrow(/damaged: model.safetensors.*proofrun judge download/);
  expect((await judge.status()).state).toBe('damaged');
  await openJudge().download();
  expect((await judge.status()).state).toBe('ready');
  expect(await verdictOf(judge)).toBe('supported');
  expect(hub.asked).toEqual([...fileNames(), WEIGHTS, WEIGHTS]);
});

test('on a platform that the runtime lacks, nothing is fetched', async () => {
  const status = await afterDownload(openJudge({}, { platform: 'darwin-x64' }));
  expect(whyNotReady(status)).toMatch(/cannot run on darwin-x64.*Name a chat model/);
  expect(hub.asked).toEqual([]);
});

test.each([
  [{ revision: BUILTIN_JUDGE.revision }, 'revision: This is the revision of Proofrun’s own judge'],
  [{ revision: 'main' }, 'revision: This must be a commit’s'],
  [{ files: [{ name: 'onnx/model.onnx', bytes: 1, sha256: '0'.repeat(64) }] }, 'with no folder'],
])('a manifest with %j is refused', (changes, problem) => {
  const file = join(tempFolder(), 'manifest.json');
  writeFileSync(file, JSON.stringify({ ...hub.setup.model, ...changes }));
  expect(() => openJudge({ PROOFRUN_JUDGE_MANIFEST: file })).toThrow(problem);
});
