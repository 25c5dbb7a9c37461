// The built-in judge: which model it is, how well it does, and whether it is on this machine.
import { z } from 'zod';

/** Its files are listed in `judges/builtin/manifest.ts`. */
export const BUILTIN_JUDGE = {
  id: 'builtin/entailment',
  repository: 'MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli',
  revision: '6f5cf0a2b59cabb106aca4c287eed12e357e90eb',
  licence: 'MIT',
  language: 'English',
  /** With `numbers_supported`: the per cent of unfaithful answers caught and of faithful ones refused, of so many. */
  measured: { caught: 55.9, refused: 7.7, answers: 447 },
};

export const judgeStatusSchema = z.object({
  id: z.string(),
  repository: z.string(),
  revision: z.string(),
  licence: z.string(),
  state: z
    .enum(['missing', 'downloading', 'ready', 'damaged', 'unsupported'])
    .describe('`unsupported`: its runtime is not made for this platform'),
  folder: z.string().describe('Where the model and its runtime are kept'),
  total_bytes: z.number().describe('The size of the whole download'),
  progress: z
    .object({ step: z.enum(['model', 'runtime']), bytes: z.number() })
    .nullable()
    .describe('Of the download under way, whichever process makes it'),
  problem: z.string().nullable().describe('Why the last download failed, or why the judge cannot run'),
});
export type JudgeStatus = z.infer<typeof judgeStatusSchema>;
export type DownloadProgress = NonNullable<JudgeStatus['progress']>;

/** Whether a verdict on these criteria is, at least in part, a model's judgment. */
export const needsJudge = (criteria: { kind: string }[]): boolean =>
  criteria.some(({ kind }) => kind === 'claims_supported');

/** What a list says of that. */
export const ifJudged = ({ criteria }: { criteria: { kind: string }[] }): { is_judged?: true } =>
  needsJudge(criteria) ? { is_judged: true } : {};

export const judgedFlag = z.literal(true).optional().describe('A criterion is judged by a model.');

export const JUDGE_REMEDY = 'Run “proofrun judge download”, or download it on the Models page.';

export const megabytes = (bytes: number): string => `${Math.ceil(bytes / 1e6).toLocaleString('en')} MB`;

/** Why a task cannot have the built-in judge now, with the remedy. Null if it can. */
export function whyNotReady({ state, problem }: JudgeStatus): string | null {
  if (state === 'ready') return null;
  if (state === 'downloading') return 'The built-in judge is still being downloaded. Try again when it is there.';
  return state === 'missing' ? `The built-in judge has not been downloaded. ${JUDGE_REMEDY}` : problem;
}
