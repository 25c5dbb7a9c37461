/** Runs a stored task if it is still queued. Rejects when it could not be started, which leaves it queued. */
export type RunTask = (taskId: string) => Promise<void>;

export interface QueueParts {
  concurrency: number;
  /** Ends a task as interrupted if it is running, and says whether it was. */
  endAbandoned(taskId: string): Promise<boolean>;
}

export interface Queue {
  /** Ends the tasks that a dead process left running, then begins to run the waiting ones. */
  start(run: RunTask): Promise<void>;
  /** Says that a task was stored. */
  wake(): void;
  /** Starts no more tasks, and resolves when the running ones have ended. */
  stop(): Promise<void>;
}
