// What differs between one process on SQLite and many on PostgreSQL.
import { inProcessBus, type Bus } from './queue/bus';
import { inProcessQueue } from './queue/in-process';
import type { Queue, QueueOptions } from './queue/queue';
import type { SharedSettings } from './store/settings';
import { createStore, type Store } from './store/store';

export interface Deployment {
  store: Store;
  /** Where MCP servers and sign-ins are kept, if the store is a temporary one. */
  lastingSettings?: SharedSettings;
  bus: Bus;
  queueFor(options: QueueOptions): Queue;
  close(): Promise<void>;
}

export async function embedded(folder: string): Promise<Deployment> {
  const store = createStore(await (await import('./store/sqlite')).openSqlite(folder));
  return { store, bus: inProcessBus(), queueFor: (options) => inProcessQueue(store, options), close: store.close };
}

export async function onPostgresql(url: string): Promise<Deployment> {
  const [{ openPostgresql, poolFor }, { postgresqlBus }, { postgresqlQueue }] = await Promise.all([
    import('./store/postgresql'),
    import('./queue/postgresql-bus'),
    import('./queue/postgresql-queue'),
  ]);
  const store = createStore(await openPostgresql(url));
  const [busPool, queuePool] = [poolFor(url, 2), poolFor(url, 5)];
  const bus = await postgresqlBus(busPool);
  return {
    store,
    bus,
    queueFor: (options) => postgresqlQueue(queuePool, store.workerId, options),
    async close() {
      await store.close();
      await bus.close();
      await Promise.all([busPool.end(), queuePool.end()]);
    },
  };
}
