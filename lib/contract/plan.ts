import { z } from 'zod';
import { WORKFLOWS } from './task-options';
import { storedCriterionSchema } from './verification';

export const ROLES = ['planner', 'executor', 'researcher', 'developer', 'tester', 'reviewer'] as const;
export type Role = (typeof ROLES)[number];

const delegationSchema = z.object({
  role: z.enum(ROLES),
  depth: z.int(),
  max_depth: z.int(),
  max_fan_out: z.int(),
  deadline: z.iso.datetime(),
  token_allocation: z.int(),
  scheduling_enabled: z.literal(false),
});
export type Delegation = z.infer<typeof delegationSchema>;

export const planSchema = z.object({
  source: z.literal('template').describe('No model makes the plan.'),
  workflow: z.enum(WORKFLOWS),
  criteria: z.array(storedCriterionSchema),
  strategy: z.literal('single_executor'),
  steps: z.array(z.string()),
  instructions: z.string().describe('The whole system prompt.'),
  delegation: delegationSchema,
});
export type Plan = z.infer<typeof planSchema>;
