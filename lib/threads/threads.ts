// Runs jobs on Piscina's threads, under caps on time and memory.
import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import type { Piscina } from 'piscina';
import { abortable } from '../abortable';
import { packagePath } from '../installation';
import { valueOf, type JobReply, type JobRequest } from './messages';

// eslint-disable-next-line @typescript-eslint/no-empty-object-type -- lib/thread-entry.ts adds `jobs` to it
export interface Registered {}
type Jobs = Registered['jobs'];
type ResultOf<Name extends keyof Jobs> = Awaited<ReturnType<Jobs[Name]>>;

export interface Caps {
  seconds: number;
  mebibytes: number;
}

const DEFAULT_CAPS: Caps = { seconds: 60, mebibytes: 1536 };
export const MAX_THREADS = Math.max(2, Math.min(4, availableParallelism()));
const IDLE_MS = 10_000;
const WATCH_MS = 100;
/** A longer gap between two looks is a step of the clock or a suspended process, and no time that the job had. */
const LONGEST_GAP_MS = 1000;
/** The watch sees the whole process, which grows for other reasons too. */
const MEMORY_MARGIN = 1.5;

export class OverCap extends Error {}

const outOfMemory = ({ mebibytes }: Caps) => new OverCap(`needs more than ${mebibytes} MiB of memory`);

async function openPool({ mebibytes }: Caps): Promise<Piscina> {
  const { Piscina } = await import('piscina');
  const pool = new Piscina({
    minThreads: 0,
    maxThreads: MAX_THREADS,
    idleTimeout: IDLE_MS,
    resourceLimits: { maxOldGenerationSizeMb: mebibytes },
    execArgv: [],
    // Otherwise an idle thread is blocked, and cannot collect its last job's garbage.
    atomics: 'disabled',
    recordTiming: false,
  });
  // A thread that fails between jobs is dropped, and has spoilt nothing.
  return pool.on('error', () => {});
}

/** Stops a job at a cap, counted from now. V8 limits only a thread's heap, so its buffers are watched from here. */
function watchCaps(caps: Caps, job: AbortController): NodeJS.Timeout {
  let spentMs = 0;
  let lastLook = performance.now();
  const mostBytes = process.memoryUsage.rss() + caps.mebibytes * 2 ** 20 * MEMORY_MARGIN;
  return setInterval(() => {
    const now = performance.now();
    spentMs += Math.min(Math.max(0, now - lastLook), LONGEST_GAP_MS);
    lastLook = now;
    if (spentMs > caps.seconds * 1000) job.abort(new OverCap(`takes longer than ${caps.seconds} seconds`));
    if (process.memoryUsage.rss() > mostBytes) job.abort(outOfMemory(caps));
  }, WATCH_MS);
}

interface Job {
  request: JobRequest;
  moved: ArrayBuffer[];
  signal?: AbortSignal;
}

async function runCapped(pool: Piscina, { request, moved, signal }: Job, caps: Caps): Promise<JobReply> {
  signal?.throwIfAborted();
  const job = new AbortController();
  const cancel = () => job.abort(signal?.reason);
  signal?.addEventListener('abort', cancel);
  const watch = watchCaps(caps, job);
  try {
    // The file is named with the job, so that a failure to load it is the job's error.
    return await pool.run(request, {
      filename: packagePath('dist/thread.mjs'),
      signal: job.signal,
      transferList: moved,
    });
  } catch (error) {
    job.signal.throwIfAborted();
    throw (error as NodeJS.ErrnoException).code === 'ERR_WORKER_OUT_OF_MEMORY' ? outOfMemory(caps) : error;
  } finally {
    clearInterval(watch);
    signal?.removeEventListener('abort', cancel);
  }
}

/** Threads are started when needed, and end when idle. */
export function createThreads(caps = DEFAULT_CAPS) {
  let pool: Promise<Piscina> | undefined;
  // Jobs wait here, not in the pool. It does not say when a job starts, which is when the caps begin to count, and
  // it starts no thread for waiting jobs in place of one that it had to end.
  const inTurn = pLimit(MAX_THREADS);

  return {
    /**
     * Rejects with the job's own Refusal or message, an OverCap, or the reason of `signal`, which ends the thread.
     * The buffers among `args` that `moved` lists are handed over instead of copied, and are empty afterwards.
     */
    async run<Name extends keyof Jobs>(
      name: Name,
      args: Parameters<Jobs[Name]>,
      signal?: AbortSignal,
      moved: ArrayBuffer[] = [],
    ): Promise<ResultOf<Name>> {
      pool ??= openPool(caps);
      const reply = inTurn(runCapped, await pool, { request: { name, args }, moved, signal }, caps);
      return valueOf(await abortable(reply, signal)) as ResultOf<Name>;
    },
  };
}

export type Threads = ReturnType<typeof createThreads>;
