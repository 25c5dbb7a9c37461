import { Logger } from 'graphile-worker';

/** A task's job has the task's id as its payload and its key. Running a job again never runs a task again. */
export const JOB = { name: 'run_task', attempts: 1000 };

/** Its log lines quote payloads and errors, and ours say what matters. */
export const GRAPHILE_OPTIONS = { logger: new Logger(() => () => {}) };
