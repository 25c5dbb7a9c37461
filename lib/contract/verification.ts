import { z } from 'zod';
import { CRITERION_KINDS } from './criteria';
import { jsonValue } from './fields';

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

export const criterionResultSchema = z.object({
  kind: z.enum(CRITERION_KINDS),
  passed: z.boolean(),
  reason: z.string(),
  explanation: z.string(),
  parts: z.array(partSchema),
  evidence_ids: z.array(z.string()),
  spans: z.array(spanSchema).describe('What matched in the answer, or the near miss.'),
  cautions: z.array(cautionSchema),
});
export type CriterionResult = z.infer<typeof criterionResultSchema>;

export const verificationSchema = z.object({
  attempt: z.int(),
  outcome: z.enum(['verified', 'verification_failed', 'unverified']),
  verifier_version: z.int(),
  criteria: z.array(criterionResultSchema),
});
export type Verification = z.infer<typeof verificationSchema>;
