import { connectionTo } from './connection';
import type { Database } from './database';
import { historyStore } from './history';
import { logStore } from './logs';

export function createStore(database: Database) {
  const connection = connectionTo(database);
  return {
    logs: logStore(connection),
    history: historyStore(connection),
    async close(): Promise<void> {
      await connection.writer.idle();
      await database.close();
    },
  };
}

export type Store = ReturnType<typeof createStore>;
