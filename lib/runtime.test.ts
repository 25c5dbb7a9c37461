import { copyFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DATABASE_FILE } from './store/sqlite';
import { startProduct, tempFolder } from './testing/product';
import { calculate, gate, hang, say } from './testing/scripted-model';

const interrupted = { status: 'execution_failed', execution: { reason: 'interrupted' }, evidence: [{ ok: true }] };

test('runs no more tasks at once than its concurrency, oldest first', async () => {
  const product = await startProduct({ config: { concurrency: 2 } });
  const gates = [gate(), gate(), gate(), gate()];
  const ids: string[] = [];
  for (const held of gates) ids.push((await product.begin([say(held, 'Done.')])).id);
  const statuses = async () => (await Promise.all(ids.map(product.tasks.get))).map(({ status }) => status).join(' ');
  await expect.poll(statuses).toBe('running running queued queued');
  gates[1]!.open();
  await expect.poll(statuses).toBe('running unverified running queued');
  for (const held of gates) held.open();
  await expect.poll(statuses).toBe('unverified unverified unverified unverified');
});

test.each(['a stop', 'a crash'])('after %s, a running task is interrupted and a queued one runs', async (cause) => {
  const product = await startProduct({ config: { concurrency: 1 } });
  const running = await product.begin([calculate('1+1'), hang]);
  const queued = await product.submit({ message: '2+2' });
  await expect.poll(() => running.requests.length).toBe(2);
  // The files as they are in mid-run are what a crash leaves.
  const crashed = tempFolder();
  for (const file of [DATABASE_FILE, `${DATABASE_FILE}-wal`, 'signing-key.pem'])
    copyFileSync(join(product.dataDir, file), join(crashed, file));
  await product.restart(cause === 'a crash' ? { env: { PROOFRUN_DATA_DIR: crashed } } : {});
  expect(await product.tasks.get(running.id)).toMatchObject(interrupted);
  expect((await product.tasks.ended(queued.id)).answer).toContain('4');
  // Before the folder that it now uses is removed.
  await product.stop();
});

test('a stop lets a running task finish within the grace', async () => {
  const product = await startProduct();
  const end = gate();
  const { id, requests } = await product.begin([say(end, 'Done.')]);
  await expect.poll(() => requests.length).toBe(1);
  const stopped = product.runtime.stopWork();
  end.open();
  await stopped;
  expect((await product.tasks.get(id)).answer).toBe('Done.');
});

test('a sources folder that cannot be used stops the start, and frees the data folder', async () => {
  const product = await startProduct();
  const env = { PROOFRUN_SOURCES_DIR: join(product.folder, 'config.json') };
  await expect(product.restart({ env })).rejects.toThrow(/The sources folder .* cannot be used/);
  await product.restart();
  await expect(product.runtime.checkHealth()).resolves.toBeUndefined();
});

test('samples go only into the default sources folder', async () => {
  const product = await startProduct();
  expect(readdirSync(product.sourcesDir)).toEqual([]);
  await product.restart({ env: { PROOFRUN_SOURCES_DIR: undefined } });
  expect(readdirSync(join(product.dataDir, 'sources'))).toContain('q3-report.md');
});
