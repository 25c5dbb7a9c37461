// Puts the parts together. It knows nothing of Next.js, so the command uses it too.
import { setMaxListeners } from 'node:events';
import type { Settings } from './config/settings';
import { createModels } from './models/models';
import { inProcessBus } from './queue/bus';
import { inProcessQueue } from './queue/in-process';
import { createReceipts } from './receipts/receipts';
import { createShares } from './receipts/shares';
import { openSigningKey } from './receipts/signing-key';
import { runTask } from './run/run-task';
import { openSources } from './sources/sources';
import { openSqlite, peekSetting } from './store/sqlite';
import { createStore, type Store } from './store/store';
import { createSuites } from './suites/suites';
import { ABANDONED } from './tasks/endings';
import { endTask } from './tasks/task-log';
import { createTasks } from './tasks/tasks';
import { createThreads } from './threads/threads';
import { createToolbox } from './tools/toolbox';

const GRACE_MS = 10_000;

async function assemble(settings: Settings, store: Store) {
  const bus = inProcessBus();
  const key = await openSigningKey(settings.keyFile, store, settings.replaceKey);
  const threads = createThreads();
  const sources = await openSources(settings, threads);
  const parts = {
    store,
    bus,
    key,
    threads,
    models: createModels(settings, sources, store),
    toolbox: createToolbox(sources, settings.mcpServers),
    limits: settings.limits,
  };
  const queue = inProcessQueue({
    store,
    concurrency: settings.concurrency,
    endAbandoned: (id) => endTask(parts, id, ABANDONED),
  });
  const shutdown = new AbortController();
  setMaxListeners(0, shutdown.signal);

  const tasks = createTasks({ ...parts, queue });
  const receipts = createReceipts(store, key);

  return {
    tasks,
    suites: createSuites({ ...parts, queue }, tasks),
    receipts,
    sources,
    models: parts.models,
    mcpServers: parts.toolbox.servers,
    shares: createShares(store, tasks, receipts),

    /** Refuses when the database is away. */
    checkHealth: async () => void (await store.history.idsWith('queued', 1)),

    /** Begins to run tasks. */
    work: () => queue.start((id) => runTask(parts, id, shutdown.signal)),

    /** Lets running tasks finish for a short while, then ends them as interrupted. */
    async stopWork(graceMs = GRACE_MS): Promise<void> {
      const timer = setTimeout(() => shutdown.abort(), graceMs);
      await queue.stop();
      clearTimeout(timer);
    },

    async close(): Promise<void> {
      await parts.toolbox.stop();
      await store.close();
    },
  };
}

export type Runtime = Awaited<ReturnType<typeof assemble>>;

/** With a `scratchDir` the database is made there, and of the data folder only the key, sources and models are used. */
export async function openRuntime(settings: Settings, scratchDir?: string): Promise<Runtime> {
  const store = createStore(await openSqlite(scratchDir ?? settings.dataDir));
  try {
    for (const name of scratchDir ? (['keyid', 'models'] as const) : []) {
      const value = peekSetting(settings.dataDir, name);
      if (value) await store.settings.set(name, value);
    }
    return await assemble(settings, store);
  } catch (error) {
    await store.close();
    throw error;
  }
}
