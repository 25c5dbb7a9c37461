import { v7 as timeOrderedId } from 'uuid';
import type { TaskEvent } from '../contract/events';
import { reduceTask } from '../contract/reduce';
import type { Task, TaskSpec } from '../contract/task';
import type { Change } from './changes';
import { toRow } from './event-rows';
import { newTaskRow } from './task-rows';

export type Admitted = Omit<TaskSpec, 'id' | 'suite'>;

/** A new task, and the rows that store it. */
export function newTask(admitted: Admitted, suite: TaskSpec['suite'] = null): { task: Task; change: Change } {
  const spec = { id: timeOrderedId(), ...admitted, suite };
  const event: TaskEvent = { seq: 1, type: 'task.created', at: new Date().toISOString(), task: spec };
  const task = reduceTask([event]);
  return { task, change: { newTask: newTaskRow(task), events: [{ taskId: task.id, ...toRow(event) }], evidence: [] } };
}
