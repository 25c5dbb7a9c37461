// Each task's log: events are only ever added, and the task's columns change in the same transaction.
import type { TaskEvent } from '../contract/events';
import { ENDED_STATUSES, type Status, type Task } from '../contract/task';
import type { Connection } from './connection';
import type { EventRow } from './event-rows';
import { newTaskRow, statusColumns } from './task-rows';
import type { Change } from './writer';

export interface Idempotency {
  idempotencyKey: string;
  requestDigest: string;
}

const CHANGES_STATUS: string[] = ['plan.recorded', 'task.finished'] satisfies TaskEvent['type'][];

const rowsOf = (taskId: string, rows: EventRow[]): Change => ({
  events: rows.map(({ seq, type, data }) => ({ taskId, seq, type, data })),
  evidence: rows.flatMap(({ seq, outcome }) => (outcome ? [{ taskId, seq, outcome }] : [])),
});

export const logStore = ({ read, writer }: Connection) => ({
  create: (task: Task, rows: EventRow[], idempotency?: Idempotency): Promise<void> =>
    writer.commit({ ...rowsOf(task.id, rows), newTask: { ...newTaskRow(task), ...idempotency } }),

  /** `task` is the state after `rows`. Refuses with `conflict` if another writer took one of their places. */
  append(task: Task, rows: EventRow[], seal?: string): Promise<void> {
    const changesStatus = rows.some(({ type }) => CHANGES_STATUS.includes(type));
    return writer.commit({
      ...rowsOf(task.id, rows),
      ...(changesStatus && { update: { id: task.id, data: { ...statusColumns(task), seal } } }),
    });
  },

  read: (taskId: string, afterSeq = 0): Promise<EventRow[]> =>
    read(async ({ event, evidence }) => {
      const where = { taskId, seq: { gt: afterSeq } };
      const rows = await event.findMany({ where, orderBy: { seq: 'asc' }, omit: { taskId: true } });
      if (!rows.some(({ type }) => type === 'tool.finished')) return rows;
      const outcomes = new Map((await evidence.findMany({ where })).map(({ seq, outcome }) => [seq, outcome]));
      return rows.map((row) => ({ ...row, outcome: outcomes.get(row.seq) }));
    }),

  /** Only events of these types, and no tool outcomes. */
  skim: (taskId: string, types: TaskEvent['type'][]): Promise<EventRow[]> =>
    read(({ event }) =>
      event.findMany({ where: { taskId, type: { in: types } }, orderBy: { seq: 'asc' }, omit: { taskId: true } }),
    ),

  async sealOf(id: string) {
    const row = await read(({ task }) => task.findUnique({ where: { id }, select: { status: true, seal: true } }));
    return row && { status: row.status as Status, seal: row.seal };
  },

  findByIdempotencyKey: (idempotencyKey: string) =>
    read(({ task }) => task.findUnique({ where: { idempotencyKey }, select: { id: true, requestDigest: true } })),

  /** False when there is no such task, or it has not ended. */
  async deleteEnded(id: string): Promise<boolean> {
    const where = { id, status: { in: [...ENDED_STATUSES] } };
    return (await writer.transaction(({ task }) => task.deleteMany({ where }))).count > 0;
  },
});
