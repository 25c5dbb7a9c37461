import { z } from 'zod';
import { filledText } from '../contract/fields';
import { LIMITS } from '../contract/limits';
import { MAX_CONCURRENCY } from '../contract/suites';
import { modelNameSchema } from '../contract/task-options';
import { grouped } from '../text/wording';
import { taskRequestSchema } from './task-request';

export const suiteRequestSchema = z
  .strictObject({
    name: filledText(300).default('Untitled suite'),
    tasks: z.array(taskRequestSchema).min(1, 'A suite needs at least one task.'),
    models: z
      .array(modelNameSchema)
      .min(1)
      .max(100)
      .refine((models) => new Set(models).size === models.length, 'A model is named twice.')
      .optional()
      .describe('Each task runs on each of these, in place of its own model.'),
    trials: z.int().min(1).default(1),
    concurrency: z
      .int()
      .min(1)
      .max(MAX_CONCURRENCY)
      .optional()
      .describe(
        'The most of its runs that may go on at once. Without it, runs go one at a time on each server that a task sets up or probes.',
      ),
  })
  .superRefine(({ tasks, models, trials }, context) => {
    const runs = tasks.length * (models?.length ?? 1) * trials;
    if (runs <= LIMITS.suiteRuns) return;
    const message = `That is ${grouped(runs)} runs, and the limit is ${grouped(LIMITS.suiteRuns)} a suite.`;
    context.addIssue({ code: 'custom', path: [trials > 1 ? 'trials' : 'tasks'], message });
  });
export type SuiteRequest = z.infer<typeof suiteRequestSchema>;
