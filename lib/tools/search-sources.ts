import { z } from 'zod';
import { filledText } from '../contract/fields';
import { searchOutputSchema } from '../contract/sources';
import { defineTool } from './tool';

export const searchSources = defineTool({
  name: 'search_sources',
  description:
    'Finds the source files that hold all the given words. A search is not a read: open a file with read_source.',
  input: z.strictObject({
    query: filledText(500),
    path: z.string().optional().describe('Leave this out, unless you want only one subfolder.'),
  }),
  output: searchOutputSchema,
  hasEffects: false,
  run: ({ query, path }, { sources, signal }) => sources.search(query, path, signal),
  tell({ matches, complete }) {
    const lines = matches.map(({ path, offset, text }) => `${path} (offset ${offset}): ${text}`);
    if (!lines.length) lines.push('Nothing was found.');
    if (!complete) lines.push('The search stopped here. Narrow it with more words or a subfolder.');
    return lines.join('\n');
  },
});
