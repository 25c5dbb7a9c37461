import { z } from 'zod';
import { pageSize } from './history';
import { LIMITS } from './limits';
import { statusSchema } from './task';
import { idSchema } from './task-options';

export const MAX_K = 1000;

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
  model: z.string(),
  has_criteria: z.boolean(),
  trials: z.int(),
  verified: z.int(),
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

export const scoreSchema = caseSchema.pick({ name: true, model: true, verified: true, trials: true });
export type Score = z.infer<typeof scoreSchema>;

const changeSchema = scoreSchema.extend({
  task_id: z.string().nullable().describe('A run to look at: the first that was not verified, if any.'),
  before: scoreSchema.pick({ verified: true, trials: true }).nullable(),
});
export type CaseChange = z.infer<typeof changeSchema>;

export const comparisonQuerySchema = z.strictObject({ baseline: idSchema });

export const comparisonSchema = z.object({
  compared: z.int().describe('How many cases the two suites share.'),
  regressed: z.array(changeSchema).describe('Verified in every trial then, and in none now.'),
  flaky: z.array(changeSchema).describe('Verified in only some trials now.'),
  fixed: z.array(changeSchema).describe('Verified in no trial then, and in every one now.'),
});
export type Comparison = z.infer<typeof comparisonSchema>;
