import { setImmediate } from 'node:timers/promises';
import { v7 as timeOrderedId } from 'uuid';
import type { Case, CasePage, CaseQuery, Suite, SuitePage, SuiteQuery } from '../contract/suites';
import type { Status } from '../contract/task';
import type { Connection } from './connection';
import type { Client, Transaction } from './database';
import type { Suite as SuiteRow } from './generated/sqlite/client';
import type { Admitted } from './new-task';
import { insertRows } from './sql';
import { cancelUnreleased, casesPerTask, newLedger, resultsOf, totalsOf, type Shape } from './suite-ledger';
import { advanceSuite, toState } from './suite-runs';

const ROWS_AT_ONCE = 2000;
const DELETED_AT_ONCE = 500;

function toSuite(row: SuiteRow): Suite {
  const { id, shape, ledger } = toState(row);
  const { total, finished } = totalsOf(ledger);
  return {
    id,
    name: shape.name,
    status: finished < total ? 'running' : ledger.cancelled ? 'cancelled' : 'finished',
    trials: shape.trials,
    total,
    finished,
    results: resultsOf(ledger, shape),
    created_at: row.createdAt.toISOString(),
    finished_at: row.finishedAt?.toISOString() ?? null,
  };
}

async function readCases(client: Client, suiteId: string, shape: Shape, start: number, end: number): Promise<Case[]> {
  const perTask = casesPerTask(shape);
  const firstTask = Math.floor(start / perTask);
  const tasks = await client.suiteTask.findMany({
    where: { suiteId, position: { gte: firstTask, lt: Math.ceil(end / perTask) } },
    orderBy: { position: 'asc' },
    omit: { spec: true },
  });
  const cases = Array.from({ length: end - start }, (_, index): Case => {
    const { position, name, model, hasCriteria } = tasks[Math.floor((start + index) / perTask) - firstTask]!;
    const its = {
      model: shape.models?.[(start + index) % perTask] ?? model,
      has_criteria: hasCriteria,
      trials: shape.trials,
    };
    return { task: position, name: JSON.parse(name), ...its, verified: 0, task_ids: [], runs: [] };
  });

  const range = { gte: start, lt: end };
  for (const { position, verified } of await client.suiteCase.findMany({ where: { suiteId, position: range } })) {
    cases[position - start]!.verified = verified;
  }
  const runs = await client.task.findMany({
    where: { suiteId, suiteCase: range },
    orderBy: [{ suiteCase: 'asc' }, { id: 'asc' }],
    select: { id: true, suiteCase: true, status: true, reason: true },
  });
  for (const { id, suiteCase, status, reason } of runs) {
    cases[suiteCase! - start]!.task_ids.push(id);
    cases[suiteCase! - start]!.runs.push({ id, status: status as Status, reason });
  }
  return cases;
}

export const suiteStore = ({ read, writer }: Connection) => ({
  /** Stores each task once. Its runs become tasks as their turn comes near. */
  create: (shape: Shape, specs: Admitted[]): Promise<Suite> =>
    writer.transaction(async ({ suite }, session) => {
      const id = timeOrderedId();
      const tasks = specs.map(({ model, requirements }) => ({ model, hasCriteria: requirements.criteria.length > 0 }));
      await suite.create({
        data: {
          id,
          shape: JSON.stringify(shape),
          ledger: JSON.stringify(newLedger(shape, tasks)),
          createdAt: new Date(),
        },
      });
      for (let start = 0; start < specs.length; start += ROWS_AT_ONCE) {
        const data = specs.slice(start, start + ROWS_AT_ONCE).map((spec, index) => ({
          suiteId: id,
          position: start + index,
          name: JSON.stringify(spec.name ?? spec.message),
          ...tasks[start + index]!,
          spec: JSON.stringify(spec),
        }));
        await insertRows(session.transaction, 'SuiteTask', data);
        await setImmediate();
      }
      await advanceSuite(session, id, () => {});
      return toSuite(await suite.findUniqueOrThrow({ where: { id } }));
    }),

  async get(id: string): Promise<Suite | null> {
    const row = await read(({ suite }) => suite.findUnique({ where: { id } }));
    return row && toSuite(row);
  },

  async list({ limit, cursor }: SuiteQuery): Promise<SuitePage> {
    const rows = await read(({ suite }) =>
      suite.findMany({ where: { id: { lt: cursor } }, orderBy: { id: 'desc' }, take: limit + 1 }),
    );
    const suites = rows.slice(0, limit).map(toSuite);
    return { suites, next_cursor: rows.length > limit ? suites.at(-1)!.id : null };
  },

  cases: (id: string, { cursor, limit }: CaseQuery): Promise<CasePage | null> =>
    read(async (client) => {
      const row = await client.suite.findUnique({ where: { id } });
      if (!row) return null;
      const { shape } = toState(row);
      const count = shape.taskCount * casesPerTask(shape);
      const [start, end] = [Math.min(cursor, count), Math.min(cursor + limit, count)];
      return { cases: await readCases(client, id, shape, start, end), next_cursor: end < count ? String(end) : null };
    }),

  async stopReleasing(id: string): Promise<void> {
    await writer.transaction((_, session) =>
      advanceSuite(
        session,
        id,
        (ledger) => totalsOf(ledger).finished < totalsOf(ledger).total && cancelUnreleased(ledger),
      ),
    );
  },

  /** In batches, so that other writes get their turn. The suite goes last, so that after a crash it can be tried again. */
  async delete(id: string): Promise<void> {
    const deleteSomeRuns = async ({ task }: Transaction) => {
      const runs = await task.findMany({ where: { suiteId: id }, select: { id: true }, take: DELETED_AT_ONCE });
      await task.deleteMany({ where: { id: { in: runs.map((run) => run.id) } } });
      return runs.length;
    };
    while (await writer.transaction(deleteSomeRuns));
    await writer.transaction(({ suite }) => suite.deleteMany({ where: { id } }));
  },

  async taskIds(suiteId: string, status: Status): Promise<string[]> {
    // By status alone, since few tasks are live and a suite may have very many.
    const rows = await read(({ task }) => task.findMany({ where: { status }, select: { id: true, suiteId: true } }));
    return rows.filter((row) => row.suiteId === suiteId).map(({ id }) => id);
  },
});
