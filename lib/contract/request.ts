import { z } from 'zod';
import { criterionSchema } from './criteria';
import { filledText, jsonObject } from './fields';
import { LIMITS } from './limits';
import { mcpToolName } from './mcp';

export const WORKFLOWS = ['general', 'calculation', 'research', 'document', 'automation'] as const;
export type Workflow = (typeof WORKFLOWS)[number];

export const workflowSchema = z.enum(WORKFLOWS, {
  error: ({ input }) =>
    input === 'coding' ? 'The coding workflow is not available: Proofrun runs no code or tests.' : undefined,
});

export const requirementsSchema = z.strictObject({
  workflow: workflowSchema.default('general'),
  privacy: z.enum(['standard', 'local_only']).default('standard'),
  criteria: z.array(criterionSchema).max(LIMITS.criteria).default([]),
  max_recoveries: z.literal([0, 1]).default(0),
});
export type Requirements = z.infer<typeof requirementsSchema>;
export type Privacy = Requirements['privacy'];

export const budgetSchema = z.strictObject({
  max_iterations: z.int().min(1).describe('Model calls, over both attempts.'),
  timeout_seconds: z.number().positive().max(604_800).describe('From the start of execution.'),
  max_tokens: z.int().min(1).describe('Input and output, over all model calls.'),
});
export type Budget = z.infer<typeof budgetSchema>;

export const modelOptionsSchema = z.strictObject({
  temperature: z.number().min(0).max(2).optional(),
  top_p: z.number().min(0).max(1).optional(),
  seed: z.int().optional(),
});
export type ModelOptions = z.infer<typeof modelOptionsSchema>;

export const BUILTIN_MODEL = 'builtin/rules';

export const modelNameSchema = z
  .string()
  .max(300)
  .regex(/^[^/\p{C}]+\/\P{C}+$/u, `A model is named provider/model, such as ${BUILTIN_MODEL}.`);

export const idSchema = z.string().regex(/^[\w-]{1,64}$/, 'This is not an id.');

export const setupSchema = z
  .array(z.strictObject({ tool: mcpToolName, arguments: jsonObject.default({}) }))
  .max(LIMITS.callsPerTurn);

export const taskRequestSchema = z.strictObject({
  message: filledText(LIMITS.messageCharacters),
  requirements: requirementsSchema.prefault({}),
  name: filledText(300).optional(),
  model: modelNameSchema.optional(),
  instructions: z.string().max(LIMITS.messageCharacters).optional(),
  model_options: modelOptionsSchema.optional(),
  tools: z.array(mcpToolName).max(500).optional().describe('MCP tools to offer: server__tool or server__*.'),
  setup: setupSchema.optional(),
  reply_to: idSchema.optional(),
  rerun_of: idSchema.optional(),
  limits: budgetSchema.partial().optional(),
});
export type TaskRequest = z.infer<typeof taskRequestSchema>;
export type TaskRequestInput = z.input<typeof taskRequestSchema>;

export const submitQuerySchema = z.strictObject({
  wait: z.stringbool('This must be true or false.').default(false).describe('Answer only when the task has ended.'),
});
