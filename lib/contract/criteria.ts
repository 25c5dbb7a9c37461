import { z } from 'zod';
import { isBareNumber, parseExpression } from '../text/expression';
import { readTypedNumber } from '../text/numbers';
import { relativePath } from '../text/paths';
import { messageOf } from '../text/wording';
import { filledText, jsonObject, jsonValue } from './fields';

const criterion = <Kind extends string, Shape extends z.ZodRawShape>(kind: Kind, shape: Shape) =>
  z.strictObject({
    kind: z.literal(kind),
    ...shape,
    hint: z.string().max(2000).optional().describe('Shown to the model on recovery.'),
  });

const NOT_A_NUMBER = 'This must be one number, such as 576 or $1,234.50 or 25%.';
const typedNumber = z
  .union([z.string().max(1100), z.number()], NOT_A_NUMBER)
  .refine((value) => readTypedNumber(String(value)), NOT_A_NUMBER);

const expression = z.string().superRefine((source, context) => {
  try {
    if (isBareNumber(parseExpression(source))) context.addIssue('A number alone is no calculation.');
  } catch (error) {
    context.addIssue(messageOf(error));
  }
});

export const toolName = filledText(300);

const sourcePath = z
  .string()
  .max(1000)
  .refine(relativePath, 'This must be the path of a file inside the sources folder, such as reports/q3.md.');

const KINDS = [
  criterion('tool_succeeded', { value: toolName, arguments: jsonObject.optional(), result: jsonValue.optional() }),
  criterion('calculation_matches', {
    value: typedNumber,
    decimals: z.int().min(0).max(25).optional(),
    expression: expression.optional(),
    conclusion: z.boolean().optional(),
  }),
  criterion('source_read', { value: sourcePath, complete: z.boolean().optional() }),
  criterion('answer_contains', {
    value: filledText(10_000),
    case_sensitive: z.boolean().optional(),
    whole_word: z.boolean().optional(),
  }),
] as const;

export const CRITERION_KINDS = KINDS.map((schema) => schema.shape.kind.value);

export const criterionSchema = z.discriminatedUnion('kind', KINDS, {
  error: ({ code }) =>
    code === 'invalid_union' ? `The kind must be one of: ${CRITERION_KINDS.join(', ')}.` : undefined,
});

export type Criterion = z.infer<typeof criterionSchema>;
export type CriterionKind = Criterion['kind'];
export type CriterionOf<Kind extends CriterionKind> = Extract<Criterion, { kind: Kind }>;
