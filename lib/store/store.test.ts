import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, onTestFinished, test, vi } from 'vitest';
import { requirementsSchema } from '../contract/request';
import { packagePath } from '../package-root';
import { tempFolder, writeFiles } from '../testing/product';
import { DATABASE_FILE, openSqlite } from './sqlite';
import { createStore } from './store';

async function open(folder = tempFolder()) {
  const database = await openSqlite(folder);
  const store = createStore(database);
  onTestFinished(store.close);
  return { ...store, database };
}

const withTask = ({ logs }: Awaited<ReturnType<typeof open>>) =>
  logs.create({
    name: null, message: 'Hello', requirements: requirementsSchema.parse({}), model: 'builtin/rules',
    instructions: null, model_options: {}, tools: [], setup: [], reply_to: null, rerun_of: null,
    limits: { max_iterations: 1, timeout_seconds: 1, max_tokens: 1 },
  }); // prettier-ignore

const row = (seq: number, type = 'tool.finished') => ({ seq, type, data: '{}', outcome: '{}' });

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

test('changes that wait together share one transaction', async () => {
  const store = await open();
  const transaction = vi.spyOn(store.database.writer, '$transaction');
  await Promise.all([1, 2, 3].map(() => withTask(store)));
  expect(transaction).toHaveBeenCalledOnce();
  expect(await store.history.countWaiting()).toBe(3);
});

test('a conflicting change is refused whole, and the rest of its group is stored', async () => {
  const store = await open();
  const [one, other] = [await withTask(store), await withTask(store)];
  const results = await Promise.allSettled([
    store.logs.append(one, [row(2)]),
    store.logs.append({ ...one, status: 'verified' }, [row(2), row(3, 'task.finished')]),
    store.logs.append(other, [row(2)]),
  ]);
  expect(results).toMatchObject([{ status: 'fulfilled' }, { reason: { code: 'conflict' } }, { status: 'fulfilled' }]);
  for (const { id } of [one, other]) {
    expect([await store.history.statusOf(id), await store.logs.read(id, 1)]).toEqual(['queued', [row(2)]]);
  }
});

test('a deleted task leaves no events or evidence, and takes no more', async () => {
  const store = await open();
  const task = await withTask(store);
  await store.logs.append({ ...task, status: 'cancelled' }, [row(2), row(3, 'task.finished')]);
  expect(await store.logs.deleteEnded(task.id)).toBe(true);
  await expect(store.logs.append(task, [row(4)])).rejects.toMatchObject({ code: 'conflict' });
  const { event, evidence } = store.database.reader;
  expect([await event.count(), await evidence.count()]).toEqual([0, 0]);
});

test('a database that takes no writes is a 503, until it does again', async () => {
  const store = await open();
  const logged = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  onTestFinished(() => logged.mockRestore());
  await store.database.writer.$executeRaw`PRAGMA query_only = ON`;
  await expect(withTask(store)).rejects.toMatchObject({ status: 503 });
  expect(logged).toHaveBeenCalledWith(expect.stringContaining('store.failed'));
  await store.database.writer.$executeRaw`PRAGMA query_only = OFF`;
  await withTask(store);
  expect(await store.history.countWaiting()).toBe(1);
});
