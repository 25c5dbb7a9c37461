import { z } from 'zod';
import { extensionOf, nameKey, relativePath } from '../text/paths';
import type { Evidence } from './evidence';

const FORMATS = {
  md: 'markdown', markdown: 'markdown', txt: 'text', json: 'json', yaml: 'yaml', yml: 'yaml',
  csv: 'csv', tsv: 'csv', html: 'markup', xml: 'markup',
} as const; // prettier-ignore
export type DocumentFormat = (typeof FORMATS)[keyof typeof FORMATS];

export const formatOf = (name: string): DocumentFormat | undefined =>
  Object.entries(FORMATS).find(([extension]) => extension === extensionOf(name.trim()))?.[1];

export const documentName = z
  .string()
  .max(200)
  .refine((name) => relativePath(name) && !/\p{C}/u.test(name), {
    error: 'This must be a file name, such as summary.md.',
    abort: true,
  })
  .refine(formatOf, `A document is text: its name ends in .${Object.keys(FORMATS).join(', .')}.`);

export const writeOutputSchema = z.object({ name: z.string(), bytes: z.int(), sha256: z.string() });
export type WriteOutput = z.infer<typeof writeOutputSchema>;

/** Ends a text that a proof shows only in part. */
export const LEFT_OUT = '\n\n[The rest is too long to show here. The receipt holds it.]';

export interface WrittenDocument {
  name: string;
  format: DocumentFormat;
  content: string;
  evidence: Evidence;
}

/** The last version of each document. Documents have no table of their own: they are their evidence. */
export function documentsOf(evidence: readonly Evidence[]): WrittenDocument[] {
  const documents = new Map<string, WrittenDocument>();
  for (const write of evidence.filter(
    ({ tool, ok, origin }) => tool === 'write_document' && ok && origin === 'executor',
  )) {
    const { name } = write.output as WriteOutput;
    documents.set(nameKey(name), {
      name,
      format: formatOf(name)!,
      content: (write.input as { content: string }).content,
      evidence: write,
    });
  }
  return [...documents.values()];
}
