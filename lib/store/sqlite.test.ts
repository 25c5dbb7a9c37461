import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, test } from 'vitest';
import { packagePath } from '../installation';
import { captureLog } from '../testing/log';
import { tempFolder, writeFiles } from '../testing/product';
import { openStore as open, withTask } from '../testing/store';
import { DATABASE_FILE, openSqlite } from './sqlite';

test('the migrations lead to the schema', () => {
  expect(execFileSync(process.execPath, [packagePath('scripts/schema-diff.mjs')], { encoding: 'utf8' })).toBe('');
});

test('a data folder has one user at a time, whatever its name', async () => {
  const folder = join(tempFolder(), 'my data?#é%20');
  const first = await openSqlite(folder);
  await expect(openSqlite(folder)).rejects.toThrow('Another Proofrun is using');
  await first.close();
  expect(await (await open(folder)).history.countWaiting()).toBe(0);
});

test('a database newer than the code is refused, and left as it is', async () => {
  const folder = tempFolder();
  const database = new Sqlite(join(folder, DATABASE_FILE));
  database.pragma('user_version = 999');
  await expect(openSqlite(folder)).rejects.toThrow(/newer Proofrun \(format 999/);
  expect(database.prepare('SELECT name FROM sqlite_master').all()).toEqual([]);
  database.close();
});

test('a file that is no database is named', async () => {
  const folder = tempFolder();
  writeFiles(folder, { [DATABASE_FILE]: 'This is no database. '.repeat(50) });
  await expect(openSqlite(folder)).rejects.toThrow(/proofrun\.db cannot be opened/);
});

test('a database that takes no writes is a 503, until it does again', async () => {
  const store = await open();
  const logged = captureLog();
  await store.database.writer.$executeRaw`PRAGMA query_only = ON`;
  await expect(withTask(store)).rejects.toMatchObject({ status: 503 });
  expect(logged()).toContain('store.failed');
  await store.database.writer.$executeRaw`PRAGMA query_only = OFF`;
  await withTask(store);
  expect(await store.history.countWaiting()).toBe(1);
});

test('a full database is a 503, until there is room', async () => {
  const store = await open();
  const logged = captureLog();
  const task = await withTask(store);
  const large = [{ seq: 2, type: 'model.replied', data: 'x'.repeat(100_000) }];
  await store.database.writer.$queryRaw`PRAGMA max_page_count = 1`;
  for (let tries = 0; tries < 3; tries++)
    await expect(store.logs.append(task, large)).rejects.toMatchObject({ status: 503 });
  expect(logged()).toContain('SQLITE_FULL');
  expect(await store.logs.read(task.id)).toHaveLength(1);
  await store.database.writer.$queryRaw`PRAGMA max_page_count = 100000`;
  await store.logs.append(task, large);
  expect(await store.logs.read(task.id)).toHaveLength(2);
});
