import { z } from 'zod';
import { filledText } from '../contract/fields';
import { searchOutputSchema } from '../contract/sources';
import { grouped } from '../text/wording';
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
  tell({ matches, complete, unsearched }) {
    const lines = matches.map(({ path, offset, text }) => `${path} (offset ${offset}): ${text}`);
    if (!lines.length) lines.push(complete && !unsearched ? 'Nothing was found.' : 'No match in what was searched.');
    if (unsearched) {
      const { files, total } = unsearched;
      lines.push('These files could not be searched, or not in full, and may hold the words:');
      lines.push(...files.map(({ problem }) => `- ${problem}`));
      if (total > files.length) lines.push(`- And ${grouped(total - files.length)} more.`);
    }
    if (!complete) lines.push('The search stopped here. Narrow it with more words or a subfolder.');
    return lines.join('\n');
  },
});
