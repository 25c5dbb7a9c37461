import { isRefusal } from '../contract/errors';
import type { EventDraft, TaskEvent } from '../contract/events';
import { reduceTask, statusAfter } from '../contract/reduce';
import { hasEnded, type Execution, type Task } from '../contract/task';
import type { Bus } from '../queue/bus';
import { RecordDigest } from '../signing/seal';
import type { SigningKey } from '../signing/signing-key';
import { toEvent, toRow, type EventRow } from '../store/event-rows';
import type { Store } from '../store/store';

export interface LogParts {
  store: Store;
  bus: Bus;
  key: SigningKey;
  onEnded(task: Task): void;
}

/** A writer's view of one task: events are added, then committed together. */
export class TaskLog {
  private unsaved: EventRow[] = [];

  private constructor(
    private readonly parts: LogParts,
    /** The task after every event added so far, committed or not. */
    public task: Task,
    private readonly digest: RecordDigest,
  ) {}

  static async open(parts: LogParts, id: string): Promise<TaskLog | null> {
    const rows = await parts.store.logs.read(id);
    return rows.length ? new TaskLog(parts, reduceTask(rows.map(toEvent)), new RecordDigest(id, rows)) : null;
  }

  add(drafts: EventDraft | EventDraft[]): void {
    const at = new Date().toISOString();
    const events = [drafts]
      .flat()
      .map((draft, index): TaskEvent => ({ seq: this.task.last_seq + index + 1, at, ...draft }));
    this.task = reduceTask(events, this.task);
    for (const row of events.map(toRow)) {
      this.unsaved.push(row);
      this.digest.add(row);
    }
  }

  /** Refuses with `conflict` when someone else has written to the task since it was opened. */
  async commit(): Promise<void> {
    if (!this.unsaved.length) return;
    const { store, bus, key, onEnded } = this.parts;
    const ended = hasEnded(this.task.status);
    await store.logs.append(this.task, this.unsaved, ended ? this.digest.seal(key) : undefined);
    this.unsaved = [];
    bus.publish(this.task.id, { type: 'stored', seq: this.task.last_seq, ended });
    if (ended) onEnded(this.task);
  }

  /** Adds the last event. The status is derived here, so nothing can set one. */
  finish(execution: Execution): void {
    this.add({
      type: 'task.finished',
      status: statusAfter(execution, this.task.verifications.at(-1)?.outcome),
      execution,
    });
  }
}

/** Ends a task from outside its run. The first ending wins: a task that has ended is returned as it is. */
export async function endTask(parts: LogParts, id: string, execution: Execution): Promise<Task | null> {
  for (;;) {
    const log = await TaskLog.open(parts, id);
    if (!log || hasEnded(log.task.status)) return log?.task ?? null;
    try {
      log.finish(execution);
      await log.commit();
      return log.task;
    } catch (error) {
      if (!isRefusal(error, 'conflict')) throw error;
    }
  }
}
