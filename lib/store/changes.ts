import type { Session } from './database';
import { Prisma } from './generated/sqlite/client';
import { insertRows } from './sql';

export interface Ending {
  id: string;
  status: string;
  reason: string | null;
  finishedAt: Date;
  searchText: string;
  seal: string | null;
}

/** Rows of one task that are committed together or not at all. */
export interface Change {
  newTask?: Prisma.TaskCreateManyInput;
  events: Prisma.EventCreateManyInput[];
  evidence: Prisma.EvidenceCreateManyInput[];
  /** The id of a task that this starts. */
  started?: string;
  ended?: Ending;
}

/** Writes any number of changes, in as few statements as it can. */
export async function applyChanges({ transaction, enqueue }: Session, changes: Change[]): Promise<void> {
  const tasks = changes.flatMap(({ newTask }) => newTask ?? []);
  const started = changes.flatMap((change) => change.started ?? []);
  await insertRows(transaction, 'Task', tasks);
  await insertRows(
    transaction,
    'Event',
    changes.flatMap(({ events }) => events),
  );
  await insertRows(
    transaction,
    'Evidence',
    changes.flatMap(({ evidence }) => evidence),
  );
  if (started.length)
    await transaction.$executeRaw`UPDATE "Task" SET status = 'running' WHERE id IN (${Prisma.join(started)})`;
  for (const { id, status, reason, finishedAt, searchText, seal } of changes.flatMap(({ ended }) => ended ?? [])) {
    await transaction.$executeRaw`UPDATE "Task"
      SET status = ${status}, reason = ${reason}, "finishedAt" = ${finishedAt}, "searchText" = ${searchText}, seal = ${seal}
      WHERE id = ${id}`;
  }
  if (tasks.length) await enqueue(tasks);
}
