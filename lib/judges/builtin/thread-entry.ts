// The judge's thread. It judges one claim of each waiting task in turn, and hears its orders between two claims.
import { setImmediate as hearOrders } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { parentPort, workerData } from 'node:worker_threads';
import { messageOf } from '../../text/wording';
import type { Classifier } from '../entailment/classifier';
import { judgeStatements } from '../entailment/judge';
import type { Judgment } from '../judgment';
import { DamagedJudge, JudgeFailure, OUT_OF_MEMORY } from './failure';
import { loadJudge } from './load';
import type { Job, Order, Reply, ThreadData } from './messages';

interface OpenJob extends Job {
  judgments: Judgment[];
  remaining?: AsyncGenerator<Judgment>;
}

const { setup, idleMs } = workerData as ThreadData;
const port = parentPort!;
const reply = (message: Reply) => port.postMessage(message);

/** In the order of their turns. */
const jobs = new Map<number, OpenJob>();
let classifier: Classifier | undefined;
let idleTimer: NodeJS.Timeout | undefined;

/** Judging, releasing and closing never overlap. */
let lastStep = Promise.resolve();
function afterLastStep(step: () => Promise<void>): void {
  lastStep = lastStep.then(step);
}

function describe(error: unknown): string {
  if (error instanceof JudgeFailure) return error.message;
  const message = messageOf(error).replaceAll(setup.folder, '…');
  return /bad.alloc|allocat(?:e|ion failed)|out of memory/i.test(message)
    ? OUT_OF_MEMORY
    : `The built-in judge failed: ${message}`;
}

/** Loading leaves hundreds of megabytes of buffers behind, and an idle thread never collects them by itself. */
function collectGarbage(): void {
  setFlagsFromString('--expose-gc');
  runInNewContext('gc()');
}

async function load(): Promise<Classifier> {
  try {
    return await loadJudge(setup);
  } finally {
    setImmediate(collectGarbage);
  }
}

async function release(): Promise<void> {
  await classifier?.release();
  classifier = undefined;
  collectGarbage();
}

async function takeTurn(job: OpenJob): Promise<void> {
  const { id, sources, statements, judgments } = job;
  try {
    classifier ??= await load();
    job.remaining ??= judgeStatements(classifier, sources, statements);
    const next = await job.remaining.next();
    if (next.done) {
      jobs.delete(id);
      reply({ id, kind: 'judged', judgments });
    } else judgments.push(next.value);
  } catch (error) {
    jobs.delete(id);
    reply({ id, kind: 'failed', message: describe(error), isDamaged: error instanceof DamagedJudge });
  }
}

async function work(): Promise<void> {
  clearTimeout(idleTimer);
  // A map's loop also visits what is added meanwhile.
  for (const job of jobs.values()) {
    await takeTurn(job);
    await hearOrders();
    if (jobs.delete(job.id)) jobs.set(job.id, job);
  }
  idleTimer = setTimeout(() => afterLastStep(release), idleMs).unref();
}

port.on('message', (order: Order) => {
  if (order.kind === 'judge') {
    jobs.set(order.id, { ...order, judgments: [] });
    afterLastStep(work);
  } else if (order.kind === 'cancel') jobs.delete(order.id);
  else {
    jobs.clear();
    afterLastStep(() => release().finally(() => port.close()));
  }
});
