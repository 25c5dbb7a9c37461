import { onTestFinished } from 'vitest';
import { requirementsSchema } from '../api/task-request';
import { openPostgresql } from '../store/postgresql';
import { openSqlite } from '../store/sqlite';
import { createStore } from '../store/store';
import { testDatabase } from './database';
import { tempFolder } from './product';

/** A store on the database that the test runs on. It closes when the test ends. */
export async function openStore(folder = tempFolder()) {
  const url = await testDatabase();
  const database = await (url ? openPostgresql(url) : openSqlite(folder));
  const store = createStore(database);
  onTestFinished(store.close);
  return { ...store, database };
}

export const withTask = ({ logs }: Awaited<ReturnType<typeof openStore>>, message = 'Hello') =>
  logs.create({
    name: null, message, requirements: requirementsSchema.parse({}), model: 'builtin/rules',
    instructions: null, model_options: {}, tools: [], setup: [], reply_to: null, rerun_of: null,
    limits: { max_iterations: 1, timeout_seconds: 1, max_tokens: 1 },
  }); // prettier-ignore
