import { isRefusal, Refusal } from '../contract/errors';
import type { Detail } from '../contract/receipt';
import { reduceTask } from '../contract/reduce';
import { hasEnded, type Task } from '../contract/task';
import { RecordDigest } from '../signing/seal';
import type { SigningKey } from '../signing/signing-key';
import { toEvent } from '../store/event-rows';
import type { Store } from '../store/store';
import { noSuchTask, taskId } from '../tasks/tasks';
import { predicateOf, signReceipt } from './statement';

function altered(): never {
  throw new Refusal(
    'record_altered',
    'This task’s record was changed after it ended, or was sealed with another key. Proofrun will not vouch for it.',
  );
}

export function createReceipts(store: Store, key: SigningKey) {
  /** The task as it was when it ended. Everything that is signed or shared comes through here. */
  async function sealed(id: string): Promise<{ task: Task; seal: string }> {
    const { status, seal } = (await store.logs.sealOf(taskId(id))) ?? noSuchTask();
    if (!hasEnded(status) && seal === null)
      throw new Refusal('conflict', 'This task has not ended, so there is nothing to prove yet.');
    const rows = await store.logs.read(id);
    if (seal !== new RecordDigest(id, rows).seal(key, 'ended')) altered();
    const task = reduceTask(rows.map(toEvent));
    // Lists show the status that is kept beside the log, which the seal does not cover.
    return task.status === status ? { task, seal } : altered();
  }

  async function proof(id: string, detail: Detail) {
    const { task, seal } = await sealed(id);
    const predicate = predicateOf(task, detail, key.public);
    return { predicate, sign: () => signReceipt(predicate, seal, key) };
  }

  return {
    keys: () => [key.public],
    predicate: async (id: string, detail: Detail) => (await proof(id, detail)).predicate,
    receipt: async (id: string, detail: Detail) => (await proof(id, detail)).sign(),

    async report(id: string, detail: Detail): Promise<string> {
      const { predicate, sign } = await proof(id, detail);
      return (await import('./report')).renderReport(predicate, sign(), key);
    },

    /** The sentence that reports an altered record, or null. Refuses a task that does not exist. */
    alteration: (id: string): Promise<string | null> =>
      sealed(id).then(
        () => null,
        (error: unknown) => {
          if (isRefusal(error, 'record_altered')) return error.message;
          return isRefusal(error, 'conflict') ? null : Promise.reject(error);
        },
      ),
  };
}

export type Receipts = ReturnType<typeof createReceipts>;
