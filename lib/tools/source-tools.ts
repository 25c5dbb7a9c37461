import { z } from 'zod';
import type { ReadOutput } from '../contract/evidence';
import { filledText } from '../contract/fields';
import { PAGE_CHARACTERS } from '../sources/page';
import type { Sources } from '../sources/sources';
import { withHeadings } from '../text/places';
import { counted, grouped, listed } from '../text/wording';
import { builtinTool, type Tool } from './tool';

const MAX_LISTED = 500;

/** Small models write numbers as strings. */
const count = (least: number) =>
  z.preprocess(
    (value) => (typeof value === 'string' && /^\d+$/.test(value) ? Number(value) : value),
    z.int().min(least),
  );

function tellPage({ path, text, range, total, places, pages_without_text: blank }: ReadOutput): string {
  const extent =
    range.end - range.start === total ? 'the whole file' : `characters ${range.start} to ${range.end} of ${total}`;
  const next = range.end < total ? ` To read on, call again with offset ${range.end}.` : '';
  const unread = blank.length ? ` Pages with no text, which you have not seen: ${listed(blank.map(String), 20)}.` : '';
  return `${path}: ${extent}.${next}${unread}\n\n${withHeadings(text, places, range.start)}`;
}

export const sourceTools = (sources: Sources): Tool[] => [
  builtinTool({
    name: 'read_source',
    description: 'Reads a text, PDF, DOCX or XLSX file from the sources folder, one page at a time.',
    input: z.strictObject({
      path: z.string().describe('Relative to the sources folder.'),
      offset: count(0).optional().describe('The character to start at.'),
      limit: count(1).optional().describe(`How many characters; ${PAGE_CHARACTERS} if left out.`),
    }),
    run: ({ path, ...page }, signal) => sources.read(path, page, signal),
    tell: tellPage,
  }),
  builtinTool({
    name: 'list_sources',
    description: 'Lists the files in the sources folder.',
    input: z.strictObject({ path: z.string().optional().describe('Only this subfolder.') }),
    async run({ path }) {
      const files = await sources.list(path);
      return { sources: files.slice(0, MAX_LISTED), total: files.length };
    },
    tell({ sources: files, total }) {
      const more =
        total > files.length ? [`… and ${grouped(total - files.length)} more. List a subfolder, or search.`] : [];
      return (
        [...files.map(({ path, bytes }) => `${path} (${counted(bytes, 'byte')})`), ...more].join('\n') ||
        'There are no files.'
      );
    },
  }),
  builtinTool({
    name: 'search_sources',
    description:
      'Finds the source files that hold all the given words. A search is not a read: open a file with read_source.',
    input: z.strictObject({ query: filledText(500), path: z.string().optional().describe('Only this subfolder.') }),
    run: ({ query, path }, signal) => sources.search(query, path, signal),
    tell({ matches, complete }) {
      const lines = matches.map(({ path, offset, text }) => `${path} (offset ${offset}): ${text}`);
      const stopped = complete ? [] : ['The search stopped here. Narrow it with more words or a subfolder.'];
      return [...(lines.length ? lines : ['Nothing was found.']), ...stopped].join('\n');
    },
  }),
];
