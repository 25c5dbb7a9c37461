import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { connect, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterEach, beforeEach, expect, onTestFinished, test } from 'vitest';
import { startHub, WEIGHTS, type Hub } from '../testing/hub';
import { startProduct } from '../testing/product';
import { cleanEnv, COMMAND } from '../testing/server';
import { downloadBar } from './judge';

let hub: Hub;
beforeEach(async () => {
  hub = await startHub();
});
afterEach(() => hub.stop());

function judge(command: string, variables = {}) {
  const env: object = { ...cleanEnv(), ...hub.env, ...variables };
  const child = spawn(process.execPath, [COMMAND, 'judge', command], { env: env as NodeJS.ProcessEnv });
  onTestFinished(() => void child.kill('SIGKILL'));
  const ended = Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  return { child, ended: ended.then(([stdout, stderr, [code]]) => ({ stdout, stderr, code })) };
}

test('two commands at once fetch the judge once and quietly, and a running server notices', async () => {
  const { builtinJudge } = (await startProduct({ env: hub.env })).runtime;
  expect(await judge('status').ended).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('not been downloaded'),
  });

  const goOn = hub.holdHalfway();
  const downloads = Promise.all([judge('download').ended, judge('download').ended]);
  await expect.poll(async () => (await builtinJudge.status()).progress?.bytes).toBeGreaterThan(30_000);
  goOn();
  const success = { code: 0, stdout: `The built-in judge is ready, in ${hub.setup.folder}\n`, stderr: '' };
  expect(await downloads).toEqual([success, success]);
  expect(hub.asked).toHaveLength(hub.setup.model.files.length);
  expect((await builtinJudge.status()).state).toBe('ready');
  expect((await judge('status').ended).code).toBe(0);

  const weights = join(hub.setup.modelFolder, WEIGHTS);
  writeFileSync(weights, readFileSync(weights).reverse());
  expect(await judge('status').ended).toMatchObject({ code: 1, stdout: expect.stringContaining('damaged') });
});

test.each(['Ctrl+C', 'the server'])('%s cancels it, and nothing is left half done', async (who) => {
  const { builtinJudge } = (await startProduct({ env: hub.env })).runtime;
  hub.holdHalfway();
  const { child, ended } = judge('download');
  await expect.poll(() => hub.asked).toContain(WEIGHTS);
  if (who === 'Ctrl+C') child.kill('SIGINT');
  else await builtinJudge.cancelDownload();
  expect(await ended).toEqual({ code: 1, stdout: '', stderr: 'The download was cancelled.\n' });
  expect(existsSync(join(hub.setup.folder, '.download'))).toBe(false);
  expect((await builtinJudge.status()).state).toBe('missing');
});

test('it goes through the proxy in the environment', async () => {
  const hubAddress = new URL(hub.env.HF_ENDPOINT);
  const tunnels = new Set<string | undefined>();
  const proxy = createServer().on('connect', ({ url }, socket) => {
    tunnels.add(url);
    const onward = connect(Number(hubAddress.port), hubAddress.hostname).on('error', () => {});
    socket.on('error', () => {}).write('HTTP/1.1 200 OK\r\n\r\n');
    socket.pipe(onward).pipe(socket);
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void proxy.close());
  const http_proxy = `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`;
  expect(await judge('download', { http_proxy, no_proxy: 'localhost' }).ended).toMatchObject({ code: 0, stderr: '' });
  expect(tunnels).toEqual(new Set([hubAddress.host]));
});

test('on a terminal it draws a bar, once for each change, and clears it', () => {
  const written: unknown[] = [];
  const bar = downloadBar({ isTTY: true, write: (line) => written.push(line) > 0 }, 30e6);
  bar.show({ step: 'model', bytes: 10.1e6 });
  bar.show({ step: 'model', bytes: 10.2e6 });
  bar.clear();
  expect(written).toEqual([`\r\x1b[K${'█'.repeat(10)}${'░'.repeat(20)} 11 MB of 30 MB`, '\r\x1b[K']);
});
