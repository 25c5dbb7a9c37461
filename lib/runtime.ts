// Puts the parts together. It knows nothing of Next.js, so the command uses it too.
import { setMaxListeners } from 'node:events';
import type { Settings } from './config/settings';
import { createModels } from './models/models';
import { inProcessBus } from './queue/bus';
import { inProcessQueue } from './queue/in-process';
import { runTask } from './run/run-task';
import { openSources } from './sources/sources';
import { openSqlite } from './store/sqlite';
import { createStore } from './store/store';
import { ABANDONED } from './tasks/endings';
import { endTask } from './tasks/task-log';
import { createTasks } from './tasks/tasks';
import { createToolbox } from './tools/toolbox';

const GRACE_MS = 10_000;

export async function openRuntime(settings: Settings) {
  const store = createStore(await openSqlite(settings.dataDir));
  const bus = inProcessBus();
  const sources = await openSources(settings).catch(async (error: unknown) => {
    await store.close();
    throw error;
  });
  const parts = {
    store,
    bus,
    models: createModels(settings, sources),
    toolbox: createToolbox(sources),
    limits: settings.limits,
  };
  const queue = inProcessQueue({
    store,
    concurrency: settings.concurrency,
    endAbandoned: (id) => endTask(parts, id, ABANDONED),
  });
  const shutdown = new AbortController();
  setMaxListeners(0, shutdown.signal);

  return {
    tasks: createTasks({ ...parts, queue }),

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

    close: () => store.close(),
  };
}

export type Runtime = Awaited<ReturnType<typeof openRuntime>>;
