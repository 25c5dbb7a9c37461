import { z } from 'zod';
import { jsonValue } from './fields';
import type { readOutputSchema } from './sources';

export const BUILTIN_TOOLS = ['calculator', 'read_source', 'list_sources', 'search_sources', 'write_document'] as const;
export type BuiltinToolName = (typeof BUILTIN_TOOLS)[number];

export const isBuiltinTool = (name: string): name is BuiltinToolName => BUILTIN_TOOLS.some((tool) => tool === name);

/** A call, as it is stored before it runs. */
export const toolCallSchema = z.object({
  id: z.string(),
  attempt: z.int(),
  origin: z.enum(['executor']),
  tool: z.string(),
  input: jsonValue,
});
export type ToolCall = z.infer<typeof toolCallSchema>;

export const outcomeSchema = z.object({
  ok: z.boolean().nullable().describe('Null when the outcome is not known.'),
  output: jsonValue,
  error: z.string().nullable(),
  truncated: z.literal(true).optional().describe('The output was over the limit, and was cut.'),
});
export type Outcome = z.infer<typeof outcomeSchema>;

export const evidenceSchema = z.object({
  ...toolCallSchema.shape,
  ...outcomeSchema.shape,
  started_at: z.iso.datetime(),
  finished_at: z.iso.datetime().nullable(),
});
export type Evidence = z.infer<typeof evidenceSchema>;

export type CalculatorOutput = { result: string };

export type ReadOutput = z.infer<typeof readOutputSchema>;
