import { createHash } from 'node:crypto';
import type { TaskRequest } from '../api/task-request';
import { isRefusal, Refusal } from '../contract/errors';
import { LIMITS } from '../contract/limits';
import { reduceTask } from '../contract/reduce';
import type { Task } from '../contract/task';
import type { Queue } from '../queue/queue';
import { toEvent } from '../store/event-rows';
import type { Idempotency } from '../store/logs';
import type { Store } from '../store/store';
import { canonicalJson } from '../text/json';
import { grouped } from '../text/wording';
import { admit, type AdmissionServices } from './admit';

const digest = (text: string) => createHash('sha256').update(text).digest('hex');

async function firstWithKey(store: Store, { idempotencyKey, requestDigest }: Idempotency): Promise<Task | null> {
  const first = await store.logs.findByIdempotencyKey(idempotencyKey);
  if (!first) return null;
  if (first.requestDigest !== requestDigest) {
    throw new Refusal('conflict', 'This Idempotency-Key was already used with a different request.');
  }
  return reduceTask((await store.logs.read(first.id)).map(toEvent));
}

export async function refuseIfQueueFull(store: Store, adding: number): Promise<void> {
  if ((await store.history.countWaiting()) + adding <= LIMITS.waitingTasks) return;
  throw new Refusal(
    'queue_full',
    `No more than ${grouped(LIMITS.waitingTasks)} tasks can wait. Try again when some have run.`,
  );
}

/** Resolves once the task is on disk. */
export async function submitTask(
  services: AdmissionServices & { queue: Queue },
  request: TaskRequest,
  key?: string,
): Promise<Task> {
  const { store, queue } = services;
  const idempotency = key ? { idempotencyKey: digest(key), requestDigest: digest(canonicalJson(request)) } : undefined;
  const repeated = idempotency && (await firstWithKey(store, idempotency));
  if (repeated) return repeated;

  const admitted = await admit(services, request);
  await refuseIfQueueFull(store, 1);
  try {
    const task = await store.logs.create(admitted, idempotency);
    queue.wake();
    return task;
  } catch (error) {
    const winner = idempotency && isRefusal(error, 'conflict') && (await firstWithKey(store, idempotency));
    if (winner) return winner;
    throw error;
  }
}
