// A log that cannot be read, after a fault of the disk or an edit. Its task must not hold up the others, and must still be
// there to look at and to delete.
import { failed } from '../contract/endings';
import { taskEventSchema, type TaskEvent } from '../contract/events';
import type { TaskSummary } from '../contract/history';
import { reduceTask } from '../contract/reduce';
import { hasEnded, type Task } from '../contract/task';
import { toEvent, type EventRow } from '../store/event-rows';

export class DamagedLog extends Error {}

/** Throws a DamagedLog. */
export function readLog(id: string, rows: EventRow[]): { events: TaskEvent[]; task: Task } {
  try {
    const events = rows.map(toEvent);
    for (const event of events) taskEventSchema.parse(event);
    const task = reduceTask(events);
    if (task.id === id) return { events, task };
  } catch {
    // What is wrong with it makes no difference to what can be done.
  }
  throw new DamagedLog();
}

const DAMAGED = failed(
  'internal_error',
  'The task’s record is damaged, and cannot be read. Restore a backup, or delete it.',
);

/** What the lists still know of the task, in the form of one. */
export function standInFor({ id, name, message, model, status, created_at, finished_at }: TaskSummary): Task {
  const task = reduceTask([
    {
      seq: 1,
      type: 'task.created',
      at: created_at,
      task: {
        id,
        name,
        message,
        model,
        requirements: { workflow: 'general', privacy: 'standard', criteria: [], max_recoveries: 0 },
        instructions: null,
        model_options: {},
        limits: { max_iterations: 1, timeout_seconds: 1, max_tokens: 1 },
        tools: [],
        setup: [],
        reply_to: null,
        rerun_of: null,
        suite: null,
      },
    },
  ]);
  if (!hasEnded(status)) return { ...task, status };
  // Whatever it ended as, nothing is left to show for it.
  return { ...task, status: 'execution_failed', execution: DAMAGED, finished_at };
}
