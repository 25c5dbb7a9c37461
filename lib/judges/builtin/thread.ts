// The server's end of the judge's thread. The thread is never terminated, since that aborts the whole process if it is
// inside native code: it is asked to stop, and does so between two claims.
import { Worker } from 'node:worker_threads';
import { abortable } from '../../abortable';
import { packagePath } from '../../installation';
import { logError } from '../../logger';
import type { Judgment, SourceText } from '../judgment';
import { DamagedJudge, JudgeFailure, OUT_OF_MEMORY } from './failure';
import type { Order, Reply, ThreadData } from './messages';
import type { JudgeSetup } from './setup';

const IDLE_MS = 5 * 60_000;
const STOPPED = 'The built-in judge stopped before it had judged every claim. Run the task again.';

export function createJudgeThread(setup: JudgeSetup, idleMs = IDLE_MS) {
  const waiting = new Map<number, (reply: Reply) => void>();
  let worker: Worker | undefined;
  let lastId = 0;
  let isClosed = false;

  const send = (order: Order) => worker?.postMessage(order);

  function start(): Worker {
    let message = STOPPED;
    const workerData: ThreadData = { setup, idleMs };
    return new Worker(packagePath('dist/judge.mjs'), { workerData })
      .on('message', (reply: Reply) => waiting.get(reply.id)?.(reply))
      .on('error', (error: NodeJS.ErrnoException) => {
        logError('judge.failed', error);
        if (error.code === 'ERR_WORKER_OUT_OF_MEMORY') message = OUT_OF_MEMORY;
      })
      .on('exit', () => {
        worker = undefined;
        waiting.forEach((answer, id) => answer({ id, kind: 'failed', message, isDamaged: false }));
      });
  }

  return {
    async judge(sources: SourceText[], statements: string[], signal: AbortSignal): Promise<Judgment[]> {
      signal.throwIfAborted();
      if (isClosed) throw new JudgeFailure(STOPPED);
      lastId += 1;
      const id = lastId;
      worker ??= start();
      worker.ref();
      try {
        send({ kind: 'judge', id, sources, statements });
        const reply = await abortable(new Promise<Reply>((resolve) => waiting.set(id, resolve)), signal);
        if (reply.kind === 'judged') return reply.judgments;
        throw reply.isDamaged ? new DamagedJudge(reply.message) : new JudgeFailure(reply.message);
      } finally {
        waiting.delete(id);
        if (signal.aborted) send({ kind: 'cancel', id });
        if (!waiting.size && !isClosed) worker?.unref();
      }
    },

    /** Waits for the claim that is being judged. */
    async close(): Promise<void> {
      isClosed = true;
      const running = worker;
      if (!running) return;
      running.ref();
      send({ kind: 'close' });
      await new Promise((resolve) => running.once('exit', resolve));
    },
  };
}
