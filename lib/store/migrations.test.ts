// Rows as release 0.1.0 wrote them, in a database that has had only its migration.
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, inject, onTestFinished, test } from 'vitest';
import { query } from '../testing/cluster';
import { freshDatabase } from '../testing/database';
import { tempFolder } from '../testing/product';
import { migrationsAfter } from './migrations';
import { openPostgresql } from './postgresql';
import { DATABASE_FILE, openSqlite } from './sqlite';
import { createStore } from './store';

const NOW = "'2026-01-01T00:00:00.000Z'";
const idOf = (number: number) => `019b76da-a800-7000-8000-${String(number).padStart(12, 'a')}`;

async function onPostgresql(rows: string) {
  const url = await freshDatabase();
  await query(
    url,
    `${migrationsAfter('postgresql', 0)[0].sql} ${rows}
    CREATE SCHEMA proofrun_meta; CREATE TABLE proofrun_meta.migrations AS SELECT 1 AS version;`,
  );
  return openPostgresql(url);
}

function onSqlite(rows: string) {
  const folder = tempFolder();
  new Sqlite(join(folder, DATABASE_FILE))
    .exec(`${migrationsAfter('sqlite', 0)[0].sql} ${rows} PRAGMA user_version = 1;`)
    .close();
  return openSqlite(folder);
}

async function upgraded(rows: string[]) {
  const store = createStore(await (inject('clusterUrl') ? onPostgresql : onSqlite)(rows.join('\n')));
  onTestFinished(store.close);
  return store;
}

const taskRow = (number: number, text: string, run = "'verified', NULL, NULL") => `
  INSERT INTO "Task" (id, status, "suiteId", "suiteCase", model, priority, "createdAt", heading, "searchText")
  VALUES ('${idOf(number)}', ${run}, 'a/b', 0, ${NOW}, '{}', '${idOf(number)} ${text}');`;

function suiteRows(id: string, counts: object): string {
  const shape = { name: id, taskCount: 2, models: null, trials: 2, window: 256 };
  const tally = { model: 'a/b', total: 4, released: 4, casesWithCriteria: 2, counts, cases: {} };
  const ledger = { cancelled: 'cancelled' in counts, tallies: [tally] };
  const tasks = [0, 1].map((at) => `('${id}', ${at}, '"Sum"', 'a/b', TRUE, '{"message":"Sum ${at}"}')`);
  return `INSERT INTO "Suite" VALUES ('${id}', '${JSON.stringify(shape)}', '${JSON.stringify(ledger)}', 0, ${NOW}, ${NOW});
    INSERT INTO "SuiteTask" VALUES ${tasks.join(', ')};`;
}

test('stored tasks are found by today’s rules', async () => {
  const others = Array.from({ length: 600 }, (_, index) => taskRow(index + 1, 'filler'));
  const { history } = await upgraded([taskRow(0, 'herr müller paid 50％ in 日本語'), ...others]);
  const search = async (q: string) => (await history.list({ q, limit: 1 })).tasks.map(({ id }) => id);
  for (const q of ['muller', '"herr muller"', '50%', '日本', idOf(0)]) expect(await search(q), q).toEqual([idOf(0)]);
  expect([await search('8000'), await search('"filler"')]).toEqual([[], [idOf(9)]]);
});

test('stored suites tell failed trials from cancelled ones', async () => {
  const { suites } = await upgraded([
    suiteRows('emptied', { verification_failed: 4 }),
    suiteRows('stopped', { verified: 1, verification_failed: 1, cancelled: 2 }),
    `INSERT INTO "SuiteCase" VALUES ('stopped', 0, 1);`,
    taskRow(1, '', "'verification_failed', 'stopped', 0"),
    taskRow(2, '', "'cancelled', 'stopped', 1"),
  ]);
  const casesOf = async (id: string) => (await suites.cases(id, { cursor: 0, limit: 9 }))!.cases;
  const [emptied, stopped] = [await casesOf('emptied'), await casesOf('stopped')];
  expect(emptied).toMatchObject(Array(2).fill({ verified: 0, cancelled: 0, pending: 0, runs: [] }));
  expect(stopped).toMatchObject([
    { verified: 1, cancelled: 0 },
    { verified: 0, cancelled: 2 },
  ]);
  expect(stopped[0].digest).toBe(emptied[0].digest);
  expect(stopped[0].digest).not.toBe(stopped[1].digest);
  expect((await suites.get('stopped'))!.one_at_a_time).toEqual([]);
});
