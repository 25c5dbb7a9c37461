// The built-in judge, as the rest of the product sees it.
import { BUILTIN_JUDGE, JUDGE_REMEDY, type JudgeStatus } from '../../contract/judges';
import type { Judgment, SourceText } from '../judgment';
import { JudgeFailure } from './failure';
import { MODEL } from './manifest';

export interface BuiltinJudge {
  /** What really judges, for the evidence. Under PROOFRUN_JUDGE_MANIFEST it is not the model of `BUILTIN_JUDGE`. */
  readonly model: { repository: string; revision: string };
  /** Cheap, and read from the disk each time. `whyNotReady` puts it into words. */
  status(): Promise<JudgeStatus>;
  /** Fetches what is missing or damaged. Rejects with a JudgeFailure. */
  download(): Promise<void>;
  /** One judgment a statement. Rejects with a JudgeFailure, or with the signal's reason. */
  judge(sources: SourceText[], statements: string[], signal: AbortSignal): Promise<Judgment[]>;
  close(): Promise<void>;
}

export function createBuiltinJudge(): BuiltinJudge {
  const { repository, revision, licence } = MODEL;
  const refuse = () => Promise.reject(new JudgeFailure(`The built-in judge has not been downloaded. ${JUDGE_REMEDY}`));
  return {
    model: { repository, revision },
    status: async () => ({
      id: BUILTIN_JUDGE.id,
      repository,
      revision,
      licence,
      state: 'missing',
      folder: '',
      total_bytes: 0,
      progress: null,
      problem: null,
    }),
    download: refuse,
    judge: refuse,
    close: async () => {},
  };
}
