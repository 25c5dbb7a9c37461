import { createHash } from 'node:crypto';
import { z } from 'zod';
import { documentName, writeOutputSchema } from '../contract/documents';
import { inMebibytes, LIMITS } from '../contract/limits';
import { relativePath } from '../text/paths';
import { defineTool } from './tool';

/** It writes no file: the recorded call is the document. */
export const writeDocument = defineTool({
  name: 'write_document',
  description:
    'Saves a text document (Markdown, text, JSON, YAML or CSV) for the user. Writing a name again replaces it.',
  input: z.strictObject({
    name: documentName.describe('The name of the file to save, with its extension, such as notes.md.'),
    content: z.string().describe('The whole content, as one string.'),
  }),
  output: writeOutputSchema,
  hasEffects: false,
  run({ name, content }) {
    const bytes = Buffer.byteLength(content);
    if (bytes > LIMITS.outputBytes) throw new Error(`A document may have at most ${inMebibytes(LIMITS.outputBytes)}.`);
    return { name: relativePath(name)!, bytes, sha256: createHash('sha256').update(content).digest('hex') };
  },
  tell: ({ name }) => `${name} was saved.`,
});
