import { z } from 'zod';
import { isBareNumber, parseExpression } from '../text/expression';
import { readTypedNumber } from '../text/numbers';
import { relativePath } from '../text/paths';
import { messageOf } from '../text/wording';
import { documentName, formatOf, type DocumentFormat } from './documents';
import { filledText, jsonObject, jsonValue } from './fields';
import { mcpToolName } from './mcp';
import { isHiddenName } from './sources';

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

const toolName = filledText(300);

const sourcePath = z
  .string()
  .max(1000)
  .refine(relativePath, 'This must be the path of a file inside the sources folder, such as reports/q3.md.')
  .refine((path) => !relativePath(path)?.split('/').some(isHiddenName), 'Hidden files are not sources.');

const OPTION_FORMATS: Record<string, DocumentFormat[]> = {
  schema: ['json', 'yaml'],
  columns: ['csv'],
  min_rows: ['csv'],
  headings: ['markdown'],
};
const MAX_SCHEMA_CHARACTERS = 100_000;
const names = z.array(filledText(300)).min(1).max(200);

const documentValid = criterion('document_valid', {
  value: documentName.refine((name) => formatOf(name) !== 'markup', 'HTML and XML documents cannot be checked.'),
  schema: jsonObject
    .refine((schema) => JSON.stringify(schema).length <= MAX_SCHEMA_CHARACTERS, 'The limit is 100,000 characters.')
    .optional(),
  columns: names.optional(),
  min_rows: z.int().min(0).optional(),
  headings: names.optional(),
}).superRefine((options, context) => {
  const format = formatOf(options.value);
  for (const [option, formats] of Object.entries(OPTION_FORMATS)) {
    if (!format || options[option as keyof typeof options] === undefined || formats.includes(format)) continue;
    context.addIssue({
      code: 'custom',
      path: [option],
      message: `This applies only to ${formats.join(' and ').toUpperCase()} documents.`,
    });
  }
});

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
  criterion('quotes_supported', { min_quotes: z.int().min(0).optional() }),
  criterion('numbers_supported', {
    min_numbers: z.int().min(0).optional(),
    allow: z.array(typedNumber).max(200).optional(),
  }),
  documentValid,
  criterion('tool_calls_at_most', { value: toolName, max: z.int().min(0), count_failed: z.boolean().optional() }),
  criterion('state_matches', {
    value: mcpToolName,
    arguments: jsonObject.optional(),
    expect: jsonValue,
    changed: z.boolean().optional(),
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
