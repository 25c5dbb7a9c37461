// Another program holds the database's write lock.
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { captureLog } from '../testing/log';
import { startProcess } from '../testing/processes';
import { startProduct } from '../testing/product';
import { hang, startScriptedModel } from '../testing/scripted-model';
import { DATABASE_FILE } from './sqlite';

function lock(folder: string) {
  const other = new Sqlite(join(folder, DATABASE_FILE)).exec('BEGIN IMMEDIATE');
  onTestFinished(() => void other.close());
  return () => other.exec('ROLLBACK');
}

test('reads go on while a write waits, and the write goes through once the lock is gone', async () => {
  const product = await startProduct({ work: false });
  const { id } = await product.submit();
  const unlock = lock(product.dataDir);
  const submitted = product.submit();
  // A write that waited on this thread would fail before the lock could be released.
  for (let reads = 0; reads < 20; reads++) {
    await new Promise(setImmediate);
    expect((await product.tasks.get(id)).status).toBe('queued');
  }
  unlock();
  expect((await submitted).status).toBe('queued');
});

test('a lock that stays is a 503, for health too, until it is gone', async () => {
  const logged = captureLog();
  const product = await startProduct({ work: false });
  const unlock = lock(product.dataDir);
  await expect(product.submit()).rejects.toMatchObject({ status: 503 });
  await expect(product.runtime.checkHealth()).rejects.toMatchObject({ status: 503 });
  expect(logged()).toContain('SQLITE_BUSY');
  unlock();
  await product.runtime.checkHealth();
});

test('a server that cannot end its interrupted tasks at the start exits, and says why', async () => {
  const model = await startScriptedModel();
  onTestFinished(model.stop);
  const server = await startProcess('serve', model);
  const { model: name, requests } = model.script([hang]);
  await server.api('POST', '/api/tasks', { message: 'Hang', model: name });
  await expect.poll(() => requests.length).toBe(1);
  await server.stop('SIGKILL');
  lock(join(server.dir, '.proofrun'));
  await expect(server.start()).rejects.toThrow(/could not start: The database cannot be used/);
});
