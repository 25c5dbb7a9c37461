import { z } from 'zod';

const columnSchema = z.object({
  name: z.string(),
  type: z.enum(['number', 'text']),
  unit: z.string().optional().describe('The currency or percent sign that its cells bear. 12% is the number 12.'),
});
export type TableColumn = z.infer<typeof columnSchema>;

const tableSchema = z.object({
  name: z.string(),
  title: z.string().describe('What stands above the header and below the rows, where a scale may be stated.'),
  columns: z.array(columnSchema),
  rows: z.int(),
  notes: z.array(z.string()).describe('What was left out, and what was read in one of two possible ways.'),
});
export type QueriedTable = z.infer<typeof tableSchema>;

const cellSchema = z.union([z.string(), z.number(), z.null()]);
export type QueryCell = z.infer<typeof cellSchema>;

/** What `query_table` returns. */
export const queryOutputSchema = z.object({
  path: z.string(),
  link: z.string().optional().describe('The name that was asked for, when it is a link to `path`.'),
  sha256: z.string(),
  columns: z.array(z.string()),
  rows: z.array(z.array(cellSchema)),
  cut: z.boolean().describe('The result had more rows than these.'),
  tables: z.array(tableSchema).describe('The tables of the file that the query names, as they were read.'),
});
export type QueryOutput = z.infer<typeof queryOutputSchema>;
