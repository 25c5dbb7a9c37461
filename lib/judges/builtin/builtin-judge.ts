// The built-in judge, as the rest of the product sees it.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Environment } from '../../config/config-file';
import { BUILTIN_JUDGE, type JudgeStatus } from '../../contract/judges';
import { messageOf } from '../../text/wording';
import type { Judgment, SourceText } from '../judgment';
import { DownloadCancelled, NO_PROGRESS_YET, progressIn, requestCancel } from './download-lock';
import { DamagedJudge, describeDamage, JudgeFailure } from './failure';
import { glanceAt } from './files';
import { downloadSize, readJudgeSetup, whyUnsupported, type JudgeSetup } from './setup';
import { createJudgeThread } from './thread';

export interface BuiltinJudge {
  /** What really judges, for the evidence. Under PROOFRUN_JUDGE_MANIFEST it is not the model of `BUILTIN_JUDGE`. */
  readonly model: { repository: string; revision: string };
  /** Cheap, and read from the disk each time. `whyNotReady` puts it into words. */
  status(): Promise<JudgeStatus>;
  /** Begins to fetch what is missing or damaged, unless it has begun. It never rejects: the status tells how it ended. */
  download(): Promise<void>;
  /** Stops the download, whichever process makes it. */
  cancelDownload(): Promise<void>;
  /** One judgment a statement. Rejects with a JudgeFailure, or with the signal's reason. */
  judge(sources: SourceText[], statements: string[], signal: AbortSignal): Promise<Judgment[]>;
  close(): Promise<void>;
}

/** A task may have been admitted on another machine than the one that runs it. */
const NOT_HERE = 'The built-in judge is not on the machine that ran this task. Run “proofrun judge download” there.';

/** Long enough for another process to hear of a cancel. */
const CANCEL_MS = 600;

export function createBuiltinJudge(env: Environment, setup: JudgeSetup = readJudgeSetup(env)): BuiltinJudge {
  const { repository, revision, licence } = setup.model;
  const thread = createJudgeThread(setup);
  let download: { ended: Promise<void>; controller: AbortController } | undefined;
  let downloadProblem: string | null = null;
  /** What only the digests showed. It holds until the files change. */
  let damage: { message: string; stamp: string } | undefined;

  async function condition(): Promise<Pick<JudgeStatus, 'state' | 'progress' | 'problem'>> {
    const unsupported = whyUnsupported(setup);
    if (unsupported) return { state: 'unsupported', progress: null, problem: unsupported };
    // Asked first, so that a download that ends meanwhile is not taken for a failed one.
    const wasDownloading = download !== undefined;
    const progress = (await progressIn(setup.folder)) ?? (wasDownloading ? NO_PROGRESS_YET : null);
    const { isThere, misfit, stamp } = await glanceAt(setup);
    const knownDamage = damage?.stamp === stamp ? damage.message : null;
    const fault = misfit ? describeDamage(misfit) : knownDamage;
    if (isThere && !fault) return { state: 'ready', progress: null, problem: null };
    if (progress) return { state: 'downloading', progress, problem: null };
    if (isThere) return { state: 'damaged', progress, problem: downloadProblem ?? fault };
    return { state: 'missing', progress, problem: downloadProblem };
  }

  async function status(): Promise<JudgeStatus> {
    const about = { id: BUILTIN_JUDGE.id, repository, revision, licence };
    return { ...about, folder: setup.folder, total_bytes: downloadSize(setup), ...(await condition()) };
  }

  async function runDownload(signal: AbortSignal): Promise<void> {
    downloadProblem = null;
    try {
      const { downloadJudge } = await import('./download');
      await downloadJudge(setup, { env, signal });
      damage = undefined;
    } catch (error) {
      if (!(error instanceof DownloadCancelled)) downloadProblem = messageOf(error);
    }
    download = undefined;
  }

  async function stopOwnDownload(): Promise<void> {
    download?.controller.abort(new DownloadCancelled());
    await download?.ended;
  }

  return {
    model: { repository, revision },
    status,

    download() {
      if (download) return download.ended;
      const controller = new AbortController();
      download = { controller, ended: runDownload(controller.signal) };
      return download.ended;
    },

    async cancelDownload() {
      await stopOwnDownload();
      if (!(await progressIn(setup.folder))) return;
      await requestCancel(setup.folder);
      await sleep(CANCEL_MS);
    },

    async judge(sources, statements, signal) {
      if (!statements.length) return [];
      const { isThere, stamp } = await glanceAt(setup);
      if (!isThere) throw new JudgeFailure(whyUnsupported(setup) ?? NOT_HERE);
      try {
        return await thread.judge(sources, statements, signal);
      } catch (error) {
        if (error instanceof DamagedJudge) damage = { message: error.message, stamp };
        throw error;
      }
    },

    async close() {
      await Promise.all([stopOwnDownload(), thread.close()]);
    },
  };
}
