import type { Session } from './database';
import type { Prisma } from './generated/sqlite/client';

/** Rows of one task that are committed together or not at all. */
export interface Change {
  newTask?: Prisma.TaskCreateManyInput;
  events: Prisma.EventCreateManyInput[];
  evidence: Prisma.EvidenceCreateManyInput[];
  /** The id of a task that this starts. */
  started?: string;
  ended?: { id: string; columns: Prisma.TaskUpdateManyMutationInput };
}

/** Writes any number of changes, in as few statements as it can. */
export async function applyChanges({ transaction, enqueue }: Session, changes: Change[]): Promise<void> {
  const tasks = changes.flatMap(({ newTask }) => newTask ?? []);
  const evidence = changes.flatMap((change) => change.evidence);
  const started = changes.flatMap((change) => change.started ?? []);
  if (tasks.length) await transaction.task.createMany({ data: tasks });
  await transaction.event.createMany({ data: changes.flatMap(({ events }) => events) });
  if (evidence.length) await transaction.evidence.createMany({ data: evidence });
  if (started.length)
    await transaction.task.updateMany({ where: { id: { in: started } }, data: { status: 'running' } });
  for (const { ended } of changes) {
    if (ended) await transaction.task.updateMany({ where: { id: ended.id }, data: ended.columns });
  }
  if (tasks.length) await enqueue(tasks);
}
