import { z } from 'zod';
import { pageSize } from './history';
import { judgedFlag } from './judges';
import { LIMITS } from './limits';
import { statusSchema } from './task';
import { idSchema } from './task-options';

export const MAX_K = 1000;
export const MAX_CONCURRENCY = 1000;

const suiteResultSchema = z.object({
  model: z.string(),
  total: z.int(),
  counts: z.partialRecord(statusSchema, z.int()).describe('Of the runs that have ended.'),
  pass_hat_k: z
    .record(z.string(), z.number())
    .describe(`For k up to trials, at most ${MAX_K}. Empty when no task has criteria.`),
});
export type SuiteResult = z.infer<typeof suiteResultSchema>;

export const suiteSchema = z.object({
  id: z.string(),
  name: z.string(),
  status: z.enum(['running', 'finished', 'cancelled']),
  trials: z.int(),
  one_at_a_time: z.array(z.string()).describe('The MCP servers on which its runs go one at a time.'),
  total: z.int(),
  finished: z.int(),
  results: z.array(suiteResultSchema),
  created_at: z.iso.datetime(),
  finished_at: z.iso.datetime().nullable(),
});
export type Suite = z.infer<typeof suiteSchema>;

export const suiteQuerySchema = z.strictObject({ limit: pageSize, cursor: idSchema.optional() });
export type SuiteQuery = z.infer<typeof suiteQuerySchema>;

export const suitePageSchema = z.object({ suites: z.array(suiteSchema), next_cursor: z.string().nullable() });
export type SuitePage = z.infer<typeof suitePageSchema>;

/** One task on one model. */
const caseSchema = z.object({
  task: z.int().describe('Its place among the suite’s tasks, from 0.'),
  name: z.string().describe('The task’s name, else its message.'),
  digest: z.string().describe('Of what the task asks. It tells cases of one name apart.'),
  model: z.string(),
  has_criteria: z.boolean(),
  is_judged: judgedFlag,
  trials: z.int(),
  verified: z.int(),
  cancelled: z.int(),
  pending: z.int().describe('Trials that have not ended.'),
  task_ids: z.array(z.string()).describe('Of the runs that have been queued so far.'),
  runs: z.array(z.object({ id: z.string(), status: statusSchema, reason: z.string().nullable() })),
});
export type Case = z.infer<typeof caseSchema>;

export const caseQuerySchema = z.strictObject({
  limit: pageSize,
  cursor: z.coerce.number().int().min(0).max(LIMITS.suiteRuns).default(0),
});
export type CaseQuery = z.infer<typeof caseQuerySchema>;

/** In the order of the tasks, and for each task in the order of the models. */
export const casePageSchema = z.object({ cases: z.array(caseSchema), next_cursor: z.string().nullable() });
export type CasePage = z.infer<typeof casePageSchema>;

const countsSchema = caseSchema.pick({ verified: true, trials: true, cancelled: true, pending: true });
export type CaseCounts = z.infer<typeof countsSchema>;

/** What a comparison needs of an earlier case. */
export type Score = CaseCounts & Pick<Case, 'name' | 'model' | 'has_criteria'> & { digest?: string };

const changeSchema = caseSchema.pick({ name: true, model: true }).extend({
  ...countsSchema.shape,
  task_id: z.string().nullable().describe('A run to look at: the first that was not verified, if any.'),
  before: countsSchema.nullable(),
});
export type CaseChange = z.infer<typeof changeSchema>;

/** From worst to best. */
export const CHANGE_KINDS = ['regressed', 'worse', 'flaky', 'better', 'fixed'] as const;
export type ChangeKind = (typeof CHANGE_KINDS)[number];

export const CHANGE_MEANINGS: Record<ChangeKind | 'skipped', string> = {
  regressed: 'Verified in every trial then, and in none now.',
  worse: 'Verified in some trials then, and in none now.',
  flaky: 'Verified in only some trials now.',
  better: 'Verified in some trials then, and in every one now.',
  fixed: 'Verified in no trial then, and in every one now.',
  skipped: 'In both suites, but whether it changed cannot be told.',
};

const skipReasonSchema = z.enum(['no_criteria', 'unfinished', 'same_name']);
export type SkipReason = z.infer<typeof skipReasonSchema>;

const changesOf = (kind: ChangeKind) => z.array(changeSchema).describe(CHANGE_MEANINGS[kind]);

export const comparisonQuerySchema = z.strictObject({ baseline: idSchema });

export const comparisonSchema = z.object({
  compared: z.int().describe('How many cases the two suites share, the skipped ones included.'),
  regressed: changesOf('regressed'),
  worse: changesOf('worse'),
  flaky: changesOf('flaky'),
  better: changesOf('better'),
  fixed: changesOf('fixed'),
  skipped: z.array(changeSchema.extend({ why: skipReasonSchema })).describe(CHANGE_MEANINGS.skipped),
});
export type Comparison = z.infer<typeof comparisonSchema>;
