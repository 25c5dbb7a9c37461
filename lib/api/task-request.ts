// A task as a request may state it today. What was stored is read with the schemas in `contract`, not with these.
import { z } from 'zod';
import { filledText, jsonObject } from '../contract/fields';
import { LIMITS } from '../contract/limits';
import { mcpToolName } from '../contract/mcp';
import {
  budgetSchema,
  idSchema,
  modelNameSchema,
  modelOptionsSchema,
  privacySchema,
  WORKFLOWS,
} from '../contract/task-options';
import { criterionSchema } from '../verify/criteria/registry';

const workflowSchema = z.enum(WORKFLOWS, {
  error: ({ input }) =>
    input === 'coding' ? 'The coding workflow is not available: Proofrun runs no code or tests.' : undefined,
});

export const requirementsSchema = z.strictObject({
  workflow: workflowSchema.default('general'),
  privacy: privacySchema.default('standard'),
  criteria: z.array(criterionSchema).max(LIMITS.criteria).default([]),
  max_recoveries: z.literal([0, 1]).default(0),
});

const setupSchema = z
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
