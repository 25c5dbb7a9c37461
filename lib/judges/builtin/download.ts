// Fetches whatever of the judge is missing or damaged. A file takes its place only once it is whole and checked.
import { mkdir, rename } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Environment } from '../../config/config-file';
import { megabytes, type DownloadProgress } from '../../contract/judges';
import { messageOf } from '../../text/wording';
import { NO_PROGRESS_YET, progressIn, tryLock } from './download-lock';
import { JudgeFailure } from './failure';
import { findDamage, isRuntimeWhole, isWhole } from './files';
import { fetchFile } from './hub';
import { installRuntime } from './runtime-packages';
import { downloadSize, whyUnsupported, type JudgeSetup } from './setup';

const WAIT_MS = 250;

export interface DownloadOptions {
  env: Environment;
  signal: AbortSignal;
  onProgress?(progress: DownloadProgress): void;
}

async function fetchMissing(
  setup: JudgeSetup,
  scratch: string,
  { env, signal, onProgress }: Required<DownloadOptions>,
) {
  const { model, modelFolder, runtimeFolder } = setup;
  let done = 0;
  for (const file of model.files) {
    if (!(await isWhole(modelFolder, file, signal))) {
      const to = join(scratch, file.name);
      const onBytes = (received: number) => onProgress({ step: 'model', bytes: done + received });
      await fetchFile(model, file, { env, to, onBytes, signal });
      await mkdir(modelFolder, { recursive: true });
      await rename(to, join(modelFolder, file.name));
    }
    done += file.bytes;
  }
  if (await isRuntimeWhole(runtimeFolder, signal)) return;
  onProgress({ step: 'runtime', bytes: done });
  await installRuntime(setup, { env, scratch, signal });
}

/** While another process downloads, it shows that one's progress, and then fetches what is left. */
async function downloadInTurn(setup: JudgeSetup, { env, signal, onProgress }: DownloadOptions): Promise<void> {
  let latest = NO_PROGRESS_YET;
  function report(progress: DownloadProgress) {
    latest = progress;
    onProgress?.(progress);
  }

  let lock = await tryLock(setup.folder, () => latest);
  while (!lock) {
    report((await progressIn(setup.folder)) ?? latest);
    await sleep(WAIT_MS, undefined, { signal });
    lock = await tryLock(setup.folder, () => latest);
  }
  try {
    await fetchMissing(setup, lock.scratch, {
      env,
      signal: AbortSignal.any([signal, lock.signal]),
      onProgress: report,
    });
  } catch (error) {
    throw lock.signal.reason ?? error;
  } finally {
    await lock.release();
  }
}

function asFailure(error: unknown, setup: JudgeSetup): JudgeFailure {
  if (error instanceof JudgeFailure) return error;
  const { code } = error as NodeJS.ErrnoException;
  const elsewhere = 'set PROOFRUN_MODELS_DIR to another folder';
  if (code === 'ENOSPC' || code === 'EDQUOT') {
    const size = megabytes(downloadSize(setup));
    return new JudgeFailure(
      `The disk of ${setup.folder} is full. The download is ${size}: free some space, or ${elsewhere}.`,
    );
  }
  return new JudgeFailure(
    `The judge could not be saved in ${setup.folder} (${messageOf(error)}). Mend that, or ${elsewhere}.`,
  );
}

/** Rejects with a JudgeFailure, or with the signal's reason. */
export async function downloadJudge(setup: JudgeSetup, options: DownloadOptions): Promise<void> {
  const unsupported = whyUnsupported(setup);
  if (unsupported) throw new JudgeFailure(unsupported);
  try {
    // A whole folder may be read-only, so it is not even locked.
    if (await findDamage(setup)) await downloadInTurn(setup, options);
  } catch (error) {
    throw options.signal.aborted ? options.signal.reason : asFailure(error, setup);
  }
}
