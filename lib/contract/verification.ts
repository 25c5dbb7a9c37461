import { z } from 'zod';
import { jsonValue } from './fields';
import { judgeSchema, VERDICTS } from './judgments';

/** What a request could say changes between releases, and a record must open in all of them. So this checks no option. */
export const storedCriterionSchema = z
  .looseObject({ kind: z.string(), hint: z.string().optional() })
  .describe('As the request stated it.');
export type StoredCriterion = z.infer<typeof storedCriterionSchema>;

const spanSchema = z.object({ start: z.int(), end: z.int() }).describe('UTF-16 offsets.');

const cautionSchema = z.object({ code: z.string(), message: z.string() });
export type Caution = z.infer<typeof cautionSchema>;

const differenceSchema = z.object({ path: z.string(), expected: jsonValue, actual: jsonValue.optional() });
export type Difference = z.infer<typeof differenceSchema>;

/** One of the things that a criterion asks for, with what was found. */
const partSchema = z.object({
  label: z.string(),
  passed: z.boolean(),
  expected: z.string(),
  observed: z.string(),
  differences: z.array(differenceSchema).optional(),
});
export type Part = z.infer<typeof partSchema>;

/** Where a figure or a quote comes from. */
const originSchema = z.object({
  text: z.string(),
  found: z.boolean(),
  basis: z.enum(['source', 'tool', 'message', 'calculation', 'recomputed', 'constant']).nullable(),
  evidence_id: z.string().nullable(),
  source: z.string().nullable().describe('The file’s path, or the tool’s name.'),
  excerpt: z.string().nullable().describe('The line that it came from, or the calculation.'),
  match: spanSchema.nullable().describe('Where in the excerpt it stands.'),
  location: z.string().nullable().describe('Its page, line or cell.'),
  row: z.string().optional().describe('In a table, the label of its row.'),
  column: z.string().optional().describe('In a table, the label of its column.'),
  query: z.string().optional().describe('The query of `query_table` that gave it.'),
});
export type Origin = z.infer<typeof originSchema>;

export const FIGURE_PROBLEMS = ['not_found', 'wrong_kind', 'wrong_scale', 'wrong_direction', 'wrong_label'] as const;
export type FigureProblem = (typeof FIGURE_PROBLEMS)[number];

export const QUOTE_PROBLEMS = ['quote_not_found', 'speaker_not_found', 'negation_dropped'] as const;
export type QuoteProblem = (typeof QUOTE_PROBLEMS)[number];

export const CLAIM_PROBLEMS = ['claim_contradicted', 'claim_unsupported'] as const;
export type ClaimProblem = (typeof CLAIM_PROBLEMS)[number];

const traceSchema = originSchema.extend({
  span: spanSchema,
  document: z.string().nullable().describe('The document that the span is in; null for the answer.'),
  chain: z
    .array(originSchema.extend({ depth: z.int() }))
    .optional()
    .describe('A calculation’s operands and theirs, depth first.'),
  problem: z
    .enum([...FIGURE_PROBLEMS, ...QUOTE_PROBLEMS, ...CLAIM_PROBLEMS])
    .optional()
    .describe('Why it was not found.'),
  why: z.string().optional().describe('The problem as a sentence, which may hold what the source says.'),
  nearest: originSchema.optional().describe('If it was not found, the source’s figure or passage that it nearly was.'),
  verdict: z.enum(VERDICTS).optional().describe('Of a claim: what its judge made of it.'),
  score: z.number().optional().describe('Of a claim: how well the passages support it, from 0 to 1.'),
  doubtful: z.literal(true).optional().describe('The claim is supported, but near the threshold.'),
});
export type Trace = z.infer<typeof traceSchema>;

export const criterionResultSchema = z.object({
  kind: z.string(),
  passed: z.boolean(),
  reason: z.string(),
  explanation: z.string(),
  parts: z.array(partSchema),
  evidence_ids: z.array(z.string()),
  spans: z.array(spanSchema).describe('What matched in the answer, or the near miss.'),
  cautions: z.array(cautionSchema),
  traces: z.array(traceSchema).optional(),
  judge: judgeSchema.optional().describe('The model whose judgment this result is.'),
});
export type CriterionResult = z.infer<typeof criterionResultSchema>;

export const verificationSchema = z.object({
  attempt: z.int(),
  outcome: z.enum(['verified', 'verification_failed', 'unverified']),
  verifier_version: z.int(),
  criteria: z.array(criterionResultSchema),
});
export type Verification = z.infer<typeof verificationSchema>;
