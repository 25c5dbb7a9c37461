// One process at a time downloads into a models folder. The lock is a folder, through which the others see its progress
// and can cancel it. Only checked files ever leave it, so a lock that is wrongly broken costs time and nothing else.
import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { mkdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { DownloadProgress } from '../../contract/judges';
import { JudgeFailure } from './failure';

const BEAT_MS = 250;

/** After this long without a beat, its holder was killed. */
const STALE_MS = 15_000;

export const NO_PROGRESS_YET: DownloadProgress = { step: 'model', bytes: 0 };

export class DownloadCancelled extends JudgeFailure {
  override message = 'The download was cancelled.';
}

const lockIn = (folder: string) => join(folder, '.download');

const remove = (lock: string) => rm(lock, { recursive: true, force: true, maxRetries: 5 });

async function stateOf(lock: string): Promise<'free' | 'held' | 'stale'> {
  const stats = await stat(lock).catch(() => null);
  if (!stats) return 'free';
  return Math.abs(Date.now() - stats.mtimeMs) < STALE_MS ? 'held' : 'stale';
}

/** Null if no process is downloading. */
export async function progressIn(folder: string): Promise<DownloadProgress | null> {
  if ((await stateOf(lockIn(folder))) !== 'held') return null;
  return readFile(join(lockIn(folder), 'progress'), 'utf8')
    .then((text) => JSON.parse(text))
    .catch(() => NO_PROGRESS_YET);
}

export async function requestCancel(folder: string): Promise<void> {
  // It may end by itself meanwhile.
  if (await progressIn(folder)) await writeFile(join(lockIn(folder), 'cancel'), '').catch(() => {});
}

export interface DownloadLock {
  /** For unfinished files. It goes with the lock. */
  scratch: string;
  /** Another process cancelled the download, or took it over. */
  signal: AbortSignal;
  release(): Promise<void>;
}

/** Null if another process holds it. */
export async function tryLock(folder: string, progress: () => DownloadProgress): Promise<DownloadLock | null> {
  const lock = lockIn(folder);
  const scratch = join(lock, randomUUID());
  await mkdir(folder, { recursive: true });
  if ((await stateOf(lock)) === 'stale') await remove(lock);
  try {
    mkdirSync(lock);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') return null;
    throw error;
  }
  mkdirSync(scratch);

  const ended = new AbortController();
  function beat() {
    if (!existsSync(scratch)) ended.abort(new JudgeFailure('Another process took the download over. Try again.'));
    if (existsSync(join(lock, 'cancel'))) ended.abort(new DownloadCancelled());
    try {
      // The rename also renews the lock's time.
      writeFileSync(join(scratch, '.progress'), JSON.stringify(progress()));
      renameSync(join(scratch, '.progress'), join(lock, 'progress'));
    } catch {
      // On Windows a reader can be in the way. A fault of the disk stops the download itself.
    }
  }
  const timer = setInterval(beat, BEAT_MS);

  return {
    scratch,
    signal: ended.signal,
    async release() {
      clearInterval(timer);
      if (existsSync(scratch)) await remove(lock);
    },
  };
}
