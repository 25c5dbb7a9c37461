import { connectionTo } from './connection';
import type { Database } from './database';
import { historyStore } from './history';
import { logStore } from './logs';
import { settingStore } from './settings';
import { shareStore } from './shares';
import { suiteStore } from './suites';

export function createStore(database: Database) {
  const connection = connectionTo(database);
  return {
    logs: logStore(connection),
    history: historyStore(connection),
    shares: shareStore(connection),
    suites: suiteStore(connection),
    settings: settingStore(connection),
    async close(): Promise<void> {
      await connection.writer.idle();
      await database.close();
    },
  };
}

export type Store = ReturnType<typeof createStore>;
