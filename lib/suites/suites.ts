// Everything that a route or the command can do with suites.
import type { SuiteRequest } from '../api/suite-request';
import { Refusal } from '../contract/errors';
import type { CaseQuery, SuiteQuery } from '../contract/suites';
import { idSchema } from '../contract/task-options';
import type { Queue } from '../queue/queue';
import type { AdmissionServices } from '../tasks/admit';
import { refuseIfQueueFull } from '../tasks/submit';
import type { Tasks } from '../tasks/tasks';
import { admitSuite } from './admit-suite';
import { allCases, CASES_AT_ONCE } from './all-cases';
import { compareCases } from './compare';
import { casesAsCsv } from './csv-export';
import { readSuiteRequest } from './read-request';

/** Runs become tasks this many at a time, unless the suite's `concurrency` says otherwise. */
const DEFAULT_WINDOW = 256;

function noSuchSuite(): never {
  throw new Refusal('not_found', 'There is no suite with this id.');
}

const suiteId = (id: string) => idSchema.safeParse(id).data ?? noSuchSuite();

export function createSuites(services: AdmissionServices & { queue: Queue }, tasks: Tasks) {
  const { store, queue } = services;
  const get = async (id: string) => (await store.suites.get(suiteId(id))) ?? noSuchSuite();
  const cases = async (id: string, query: CaseQuery) => (await store.suites.cases(suiteId(id), query)) ?? noSuchSuite();
  const everyCase = (id: string) => allCases((cursor) => cases(id, { cursor, limit: CASES_AT_ONCE }));

  return {
    get,
    cases,
    readRequest: (body: Uint8Array) => readSuiteRequest(services.threads, body),
    list: (query: SuiteQuery) => store.suites.list(query),
    compare: async (id: string, baseline: string) => compareCases(await everyCase(baseline), await everyCase(id)),
    exportCsv: async (id: string) => casesAsCsv(await everyCase(id)),

    async submit(request: SuiteRequest) {
      const { name, models = null, trials, concurrency = DEFAULT_WINDOW } = request;
      await refuseIfQueueFull(store, request.tasks.length * (models?.length ?? 1) * trials);
      const admitted = await admitSuite(services, request);
      const suite = await store.suites.create(
        { name, taskCount: admitted.length, models, trials, window: concurrency },
        admitted,
      );
      queue.wake();
      return suite;
    },

    async cancel(id: string) {
      await get(id);
      await store.suites.stopReleasing(id);
      // The queued ones first, or each running task that ends would let one of them start.
      for (const status of ['queued', 'running'] as const)
        await Promise.all((await store.suites.taskIds(id, status)).map(tasks.cancel));
      return get(id);
    },

    async delete(id: string): Promise<void> {
      if ((await get(id)).status === 'running')
        throw new Refusal('conflict', 'This suite has not ended. Cancel it first.');
      await store.suites.delete(id);
    },
  };
}
