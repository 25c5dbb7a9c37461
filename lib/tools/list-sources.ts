import { z } from 'zod';
import { listOutputSchema } from '../contract/sources';
import { counted, grouped } from '../text/wording';
import { defineTool } from './tool';

const MAX_LISTED = 500;

export const listSources = defineTool({
  name: 'list_sources',
  description: 'Lists the files in the sources folder.',
  input: z.strictObject({
    path: z.string().optional().describe('Leave this out, unless you want only one subfolder.'),
  }),
  output: listOutputSchema,
  hasEffects: false,
  async run({ path }, { sources }) {
    const files = await sources.list(path);
    return { sources: files.slice(0, MAX_LISTED), total: files.length };
  },
  tell({ sources: files, total }) {
    const lines = files.map(({ path, bytes }) => `${path} (${counted(bytes, 'byte')})`);
    if (total > files.length) lines.push(`… and ${grouped(total - files.length)} more. List a subfolder, or search.`);
    return lines.join('\n') || 'There are no files.';
  },
});
