import { z } from 'zod';

/** Hidden files are where keys and settings live, and Office's `~$` files are only locks. */
export const isHiddenName = (name: string): boolean => name.startsWith('.') || name.startsWith('~$');

export const sourceFileSchema = z.object({ path: z.string(), bytes: z.int() });
export type SourceFile = z.infer<typeof sourceFileSchema>;

export const sourceListSchema = z.object({ sources: z.array(sourceFileSchema) });
export type SourceList = z.infer<typeof sourceListSchema>;

export const uploadQuerySchema = z.strictObject({
  overwrite: z.stringbool('This must be true or false.').default(false),
});

export const pageQuerySchema = z.strictObject({ offset: z.coerce.number().int().min(0).default(0) });

/** What `read_source` returns. Offsets count UTF-16 code units of the file's whole text. */
export const readOutputSchema = z.object({
  path: z.string(),
  link: z.string().optional().describe('The name that was asked for, when it is a link to `path`.'),
  sha256: z.string(),
  text: z.string(),
  range: z.object({ start: z.int(), end: z.int() }),
  begins_line: z.boolean().describe('Otherwise the text may begin inside a word or a number.'),
  total: z.int(),
  places: z
    .array(
      z.object({
        offset: z.int(),
        line: z.int(),
        page: z.int().optional(),
        sheet: z.string().optional(),
        column: z.int().optional(),
        hidden: z.boolean().optional().describe('The sheet is hidden in the workbook.'),
      }),
    )
    .describe('Where the text, and each page or run of rows in it, begins. Line breaks count lines, and tabs columns.'),
  pages_without_text: z.array(z.int()),
});

/** What `list_sources` returns. */
export const listOutputSchema = sourceListSchema.extend({ total: z.int() });

/** What `search_sources` returns. */
export const searchOutputSchema = z.object({
  matches: z.array(z.object({ path: z.string(), offset: z.int(), text: z.string() })),
  complete: z.boolean(),
  unsearched: z
    .object({ files: z.array(z.object({ path: z.string(), problem: z.string() })), total: z.int() })
    .optional()
    .describe('The first of the files that could not be searched, or not in full, and how many there are.'),
});
export type SearchOutput = z.infer<typeof searchOutputSchema>;
