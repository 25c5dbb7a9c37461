import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { Refusal } from '../contract/errors';
import { packagePath } from '../installation';
import type { JobReply, JobRequest, Jobs } from './jobs';

export interface Caps {
  seconds: number;
  mebibytes: number;
}

const DEFAULT_CAPS: Caps = { seconds: 60, mebibytes: 1536 };
const MAX_THREADS = Math.max(2, Math.min(4, availableParallelism()));
const [WATCH_MS, IDLE_MS] = [100, 10_000];

export class OverCap extends Error {}

/** Runs one job, and stops it at a cap. V8 limits only a thread's heap, so its buffers are watched from here. */
function runOn(worker: Worker, request: JobRequest, { seconds, mebibytes }: Caps): Promise<JobReply> {
  const [began, memory] = [Date.now(), process.memoryUsage.rss()];
  const outOfMemory = new OverCap(`needs more than ${mebibytes} MiB of memory`);
  let watch: NodeJS.Timeout;
  return new Promise<JobReply>((resolve, reject) => {
    watch = setInterval(() => {
      if (Date.now() - began > seconds * 1000) reject(new OverCap(`takes longer than ${seconds} seconds`));
      if (process.memoryUsage.rss() - memory > mebibytes * 2 ** 20 * 1.5) reject(outOfMemory);
    }, WATCH_MS);
    worker.removeAllListeners('message').removeAllListeners('error').once('message', resolve);
    worker.on('error', (error: NodeJS.ErrnoException) =>
      reject(error.code === 'ERR_WORKER_OUT_OF_MEMORY' ? outOfMemory : error),
    );
    worker.postMessage(request);
  }).finally(() => clearInterval(watch));
}

/** Threads are started when needed, and end when idle. */
export function createThreads(caps = DEFAULT_CAPS) {
  const idle = new Map<Worker, NodeJS.Timeout>();
  const waiting: (() => void)[] = [];
  let busy = 0;

  function take(): Worker {
    for (const [worker, timer] of idle) {
      clearTimeout(timer);
      idle.delete(worker);
      if (worker.threadId !== -1) return worker;
    }
    return new Worker(packagePath('dist/thread.mjs'), {
      resourceLimits: { maxOldGenerationSizeMb: caps.mebibytes },
      execArgv: [],
    });
  }

  function rest(worker: Worker): void {
    worker.unref();
    idle.set(worker, setTimeout(() => idle.delete(worker) && worker.terminate(), IDLE_MS).unref());
  }

  return {
    /** Rejects with the job's own Refusal or message, or with an OverCap. */
    async run<Name extends keyof Jobs>(
      name: Name,
      ...args: Parameters<Jobs[Name]>
    ): Promise<Awaited<ReturnType<Jobs[Name]>>> {
      while (busy >= MAX_THREADS) await new Promise<void>((resolve) => waiting.push(resolve));
      busy++;
      const worker = take();
      const reply = await runOn(worker, { name, args }, caps)
        .catch((error: unknown) => worker.terminate().then(() => Promise.reject(error)))
        .finally(() => {
          busy--;
          waiting.shift()?.();
        });
      rest(worker);
      if ('refusal' in reply) throw new Refusal(reply.refusal.code, reply.refusal.message, reply.refusal.issues);
      if ('error' in reply) throw new Error(reply.error);
      return reply.value as Awaited<ReturnType<Jobs[Name]>>;
    },
  };
}

export type Threads = ReturnType<typeof createThreads>;
