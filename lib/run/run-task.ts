import { setTimeout as sleep } from 'node:timers/promises';
import { ABANDONED, CANCELLED, COMPLETED, failed, halt, Halt, interrupted } from '../contract/endings';
import { isRefusal } from '../contract/errors';
import { hasEnded, type Execution } from '../contract/task';
import { logError } from '../logger';
import { counted } from '../text/wording';
import { runAttempts, type RunParts } from './attempts';
import { DelegationContext } from './delegation';
import { LiveText } from './live-text';
import { makePlan } from './plan';
import { endTask, TaskLog } from './task-log';

const RETRY_MS = 1000;
const STORE_LOST = interrupted('The database could not be written to while the task was running.');

function endingFor(error: unknown, taskId: string): Execution {
  if (error instanceof Halt) return error.execution;
  if (isRefusal(error)) return STORE_LOST;
  logError('task.crashed', error, { task: taskId });
  return failed('internal_error', 'Proofrun failed while running this task. The server’s log says where.');
}

/** Takes the task by writing its plan. False when a cancel or another runner was first. */
async function claim(log: TaskLog, context: DelegationContext): Promise<boolean> {
  log.add([
    { type: 'plan.recorded', plan: makePlan(log.task, context) },
    { type: 'attempt.started', attempt: 1 },
  ]);
  try {
    await log.commit();
    return true;
  } catch (error) {
    if (isRefusal(error, 'conflict')) return false;
    throw error;
  }
}

/** Keeps trying until the task has an ending, this one or an earlier one. After a shutdown, the next start gives it one. */
async function storeEnding(parts: RunParts, log: TaskLog, shutdown: AbortSignal): Promise<void> {
  let store: () => Promise<unknown> = () => log.commit();
  for (;;) {
    try {
      return void (await store());
    } catch (error) {
      if (isRefusal(error, 'conflict')) store = () => endTask(parts, log.task.id, STORE_LOST);
      else if (shutdown.aborted) return;
      else await sleep(RETRY_MS);
    }
  }
}

/** Runs a queued task to its end. The run belongs to the server, not to any request. */
export async function runTask(parts: RunParts, id: string, shutdown: AbortSignal): Promise<void> {
  const log = await TaskLog.open(parts, id);
  if (log?.task.status !== 'queued' || shutdown.aborted) return;

  // Only an edit of the database can put more in a queued task's log, and a run would seal it.
  if (log.task.last_seq > 1)
    return void (await endTask(parts, id, failed('internal_error', 'The task’s record was changed while it waited.')));

  const stop = new AbortController();
  const live = new LiveText(parts.bus, id);
  const context = DelegationContext.root(log.task.limits, Date.now());
  const seconds = counted(log.task.limits.timeout_seconds, 'second');
  const outOfTime = () =>
    stop.abort(
      halt('time_limit', `The task was not done after ${seconds}. Raise timeout_seconds, or use a faster model.`),
    );
  const abandon = () => stop.abort(new Halt(ABANDONED));

  const timer = setTimeout(outOfTime, context.deadline - Date.now());
  shutdown.addEventListener('abort', abandon);
  const unsubscribe = parts.bus.subscribe(id, (notice) => {
    if (notice.type === 'watch') live.watch();
    if (notice.type === 'cancel') stop.abort(new Halt(CANCELLED));
    if (notice.type === 'stored' && notice.ended && !hasEnded(log.task.status)) abandon();
  });
  try {
    if (!(await claim(log, context))) return;
    const execution = await runAttempts(parts, { log, context, live, signal: stop.signal }).then(
      () => COMPLETED,
      (error: unknown) => endingFor(stop.signal.aborted ? stop.signal.reason : error, id),
    );
    log.finish(execution);
    await storeEnding(parts, log, shutdown);
  } finally {
    clearTimeout(timer);
    shutdown.removeEventListener('abort', abandon);
    unsubscribe();
    // Hangs up on a model request that the run gave up on.
    stop.abort(null);
  }
}
