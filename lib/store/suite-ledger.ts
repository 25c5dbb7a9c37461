// A suite's running totals. Their size does not grow with its runs, so progress costs the same at any size.
import { MAX_K, type SuiteResult } from '../contract/suites';
import type { Status } from '../contract/task';

/** Tasks whose runs go one at a time, because they share these servers. */
export interface NewLane {
  servers: string[];
  tasks: number[];
}

/** The tasks at `taskCount` places, from `firstPlace` on. */
export interface Stretch {
  firstPlace: number;
  taskCount: number;
}

/** What never changes about a suite. */
export interface Shape {
  name: string;
  taskCount: number;
  /** Null when each task runs on its own model. */
  models: string[] | null;
  trials: number;
  /** The most runs in no lane that may be queued or running at once. */
  window: number;
  lanes: (Stretch & { servers: string[] })[];
}

interface Tally {
  model: string;
  total: number;
  released: number;
  casesWithCriteria: number;
  counts: Partial<Record<Status, number>>;
  /** For each number of verified trials above 0, how many cases have it. */
  cases: Record<string, number>;
}

export interface Ledger {
  cancelled: boolean;
  tallies: Tally[];
  /** For each lane, how many runs it has released, and the case of the one that has not ended. */
  lanes: { released: number; liveCase: number | null }[];
}

export interface SuiteState {
  id: string;
  shape: Shape;
  ledger: Ledger;
}

export const casesPerTask = ({ models }: Shape): number => models?.length ?? 1;

export const runsOfTasks = (shape: Shape, taskCount: number): number => taskCount * casesPerTask(shape) * shape.trials;

const sum = (numbers: number[]) => numbers.reduce((total, number) => total + number, 0);

export const totalsOf = ({ tallies }: Ledger) => ({
  total: sum(tallies.map(({ total }) => total)),
  released: sum(tallies.map(({ released }) => released)),
  finished: sum(tallies.flatMap(({ counts }) => Object.values(counts))),
});

export const hasTallyEnded = ({ counts, total }: Tally): boolean => sum(Object.values(counts)) === total;

/** The tasks in no lane: how many of their runs are left to release, and how many are queued or running. */
export function outsideLanes(shape: Shape, ledger: Ledger) {
  const { released, finished } = totalsOf(ledger);
  const taskCount = shape.lanes[0]?.firstPlace ?? shape.taskCount;
  const releasedHere = released - sum(ledger.lanes.map((lane) => lane.released));
  return {
    stretch: { firstPlace: 0, taskCount },
    released: releasedHere,
    left: ledger.cancelled ? 0 : runsOfTasks(shape, taskCount) - releasedHere,
    live: released - finished - ledger.lanes.filter(({ liveCase }) => liveCase !== null).length,
  };
}

/** Sorts the tasks by lane, with those in none first. Gives each task's place, and each lane's stretch of places. */
export function placeTasks(taskCount: number, newLanes: NewLane[]) {
  const inLanes = new Set(newLanes.flatMap(({ tasks }) => tasks));
  const others = Array.from({ length: taskCount }, (_, task) => task).filter((task) => !inLanes.has(task));
  const places = new Map([...others, ...inLanes].map((task, place) => [task, place]));
  const lanes = newLanes.map(({ servers, tasks }) => ({
    servers,
    firstPlace: places.get(tasks[0]!)!,
    taskCount: tasks.length,
  }));
  return { places, lanes };
}

export function newLedger({ models, trials, lanes }: Shape, tasks: { model: string; hasCriteria: boolean }[]): Ledger {
  const tallies = new Map<string, Tally>();
  for (const task of tasks) {
    for (const model of models ?? [task.model]) {
      const tally = tallies.get(model) ?? { model, total: 0, released: 0, casesWithCriteria: 0, counts: {}, cases: {} };
      tally.total += trials;
      tally.casesWithCriteria += Number(task.hasCriteria);
      tallies.set(model, tally);
    }
  }
  return {
    cancelled: false,
    tallies: [...tallies.values()],
    lanes: lanes.map(() => ({ released: 0, liveCase: null })),
  };
}

/** One model after another, so that a local server need not swap them, and each task's trials as far apart as can be. */
export function runAt({ trials }: Shape, { firstPlace, taskCount }: Stretch, run: number) {
  const round = Math.floor(run / taskCount);
  return { place: firstPlace + (run % taskCount), modelIndex: Math.floor(round / trials), trial: (round % trials) + 1 };
}

export const tallyOf = ({ tallies }: Ledger, model: string): Tally => tallies.find((tally) => tally.model === model)!;

function add<Key extends string>(counts: Partial<Record<Key, number>>, key: Key, amount: number): void {
  counts[key] = (counts[key] ?? 0) + amount;
  if (!counts[key]) delete counts[key];
}

/** `verifiedBefore` is how many trials of the run's case were verified until now. */
export function recordEnding(ledger: Ledger, model: string, status: Status, verifiedBefore: number): void {
  const { counts, cases } = tallyOf(ledger, model);
  add(counts, status, 1);
  if (status !== 'verified') return;
  if (verifiedBefore) add(cases, String(verifiedBefore), -1);
  add(cases, String(verifiedBefore + 1), 1);
}

/** Runs that were never queued count as cancelled, and no task is made for them. */
export function cancelUnreleased(ledger: Ledger): void {
  ledger.cancelled = true;
  for (const tally of ledger.tallies) {
    add(tally.counts, 'cancelled', tally.total - tally.released);
    tally.released = tally.total;
  }
}

/** The mean over cases with criteria of C(verified, k) / C(trials, k), built up one factor at a time. */
function passHatK({ cases, casesWithCriteria }: Tally, trials: number): Record<string, number> {
  const sums = Array<number>(casesWithCriteria ? Math.min(trials, MAX_K) : 0).fill(0);
  for (const [verified, count] of Object.entries(cases)) {
    for (let k = 0, chance = 1; k < Math.min(sums.length, Number(verified)); k++) {
      chance *= (Number(verified) - k) / (trials - k);
      sums[k]! += count * chance;
    }
  }
  return Object.fromEntries(sums.map((total, k) => [k + 1, total / casesWithCriteria]));
}

export const resultsOf = ({ tallies }: Ledger, { trials }: Shape): SuiteResult[] =>
  tallies.map((tally) => ({
    model: tally.model,
    total: tally.total,
    counts: tally.counts,
    pass_hat_k: passHatK(tally, trials),
  }));
