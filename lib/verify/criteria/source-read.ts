import { z } from 'zod';
import { toolsCountedAs, type Evidence, type ReadOutput } from '../../contract/evidence';
import type { QueryOutput } from '../../contract/queries';
import { isHiddenName } from '../../contract/sources';
import { isJsonObject } from '../../text/json';
import { filenameOf, nameKey, relativePath, samePath } from '../../text/paths';
import { findName } from '../../text/phrases';
import { textAt } from '../../text/span';
import { grouped, listed, quote } from '../../text/wording';
import { errorOf, succeeded } from '../calls';
import type { Finding, Findings } from '../finding';
import { leftUnreadBy } from '../queries';
import type { Examined } from '../record';
import { criterionOfKind, defineCriterion } from './definition';

const schema = criterionOfKind('source_read', {
  value: z
    .string()
    .max(1000)
    .refine(relativePath, 'This must be the path of a file inside the sources folder, such as reports/q3.md.')
    .refine((path) => !relativePath(path)?.split('/').some(isHiddenName), 'Hidden files are not sources.'),
  complete: z.boolean().optional(),
  cite: z.boolean().optional(),
});
type Criterion = z.infer<typeof schema>;
type Reason = 'not_read' | 'read_failed' | 'incomplete_read' | 'not_cited';

export const sourceRead = defineCriterion({
  schema,
  guide: {
    title: 'A file is read and named',
    proves: 'The file was really opened and, unless that was waived, the answer names it.',
    doesNotProve: 'That the answer follows from what the file says.',
  },
  describe: ({ value, complete, cite = true }) =>
    `${value} is read${complete ? ' in full' : ''}${cite ? ', and the answer names it' : ''}`,
  disclosed: ['value', 'complete', 'cite'],
  instructions: ({ complete, cite = true }) => [
    'Open files with read_source.',
    ...(cite ? ['In your answer, say which file each fact comes from, by its name.'] : []),
    ...(complete ? ['Read a file to its end, page by page.'] : []),
  ],
  tools: () => [{ name: 'read_source', use: 'offered' }],
  reasons: {
    not_read: {
      words: 'The file was not read',
      feedback: ({ value }) => `The source ${value} was not read. Call read_source with the path ${value}.`,
    },
    read_failed: { words: 'The file could not be read', feedback: ({ value }) => `Reading ${value} failed.` },
    incomplete_read: {
      words: 'The file was read only in part',
      feedback: ({ value }) => `Only a part of ${value} was read.`,
    },
    not_cited: {
      words: 'The answer does not name the file',
      feedback: ({ value }) => `Your answer does not name ${value}. Begin it with “According to ${value}”.`,
    },
  },
  cautions: {
    partial_read: 'Only a part of the file was read.',
    other_folder: 'The answer names the file under another folder.',
  },
  check,
});

const outputOf = (read: Evidence) => read.output as ReadOutput | QueryOutput;

function isOf(path: string, read: Evidence): boolean {
  const asked = isJsonObject(read.input) ? read.input.path : undefined;
  const names = succeeded(read) ? [outputOf(read).path, outputOf(read).link] : [asked];
  return names.some((name) => typeof name === 'string' && samePath(name, path));
}

/** What the pages left unread, in words, or null. Reads of a file that changed in between do not add up. */
function unreadInPages(reads: ReadOutput[]): string | null {
  const latest = reads.at(-1)!;
  const ranges = reads.filter(({ sha256 }) => sha256 === latest.sha256).map(({ range }) => range);
  let [covered, reached] = [0, 0];
  for (const { start, end } of ranges.sort((a, b) => a.start - b.start)) {
    covered += Math.max(0, end - Math.max(start, reached));
    reached = Math.max(reached, end);
  }
  if (covered < latest.total) return `only ${grouped(covered)} of its ${grouped(latest.total)} characters were read`;
  const blank = latest.pages_without_text.map(String);
  return blank.length ? `${blank.length > 1 ? 'pages' : 'page'} ${listed(blank)} had no text to read` : null;
}

/** One complete query is enough, and so are all the pages. */
function unreadIn(reads: Evidence[]): string | null {
  const pages = reads.filter(({ tool }) => tool === 'read_source').map(({ output }) => output as ReadOutput);
  const gaps = reads.filter(({ tool }) => tool === 'query_table').map(leftUnreadBy);
  if (pages.length) gaps.push(unreadInPages(pages));
  return gaps.includes(null) ? null : gaps.at(-1)!;
}

function checkRead({ value: path, complete }: Criterion, record: Examined): Finding<Reason> {
  const part = { label: 'The file', expected: `${path} is read${complete ? ' in full' : ''}` };
  const all = toolsCountedAs('read_source').flatMap(record.callsTo);
  const tried = all.filter((read) => isOf(path, read));
  const reads = tried.filter(succeeded);

  if (!tried.length) {
    const others = all.filter(succeeded);
    const instead = others.length ? ` What was read: ${listed(others.map((read) => outputOf(read).path))}.` : '';
    return {
      ...part,
      failure: 'not_read',
      observed: 'never read',
      evidence: others,
      says: `${path} was never read.${instead}`,
    };
  }
  if (!reads.length) {
    const says = `Reading ${path} failed: ${errorOf(tried.at(-1)!)}`;
    return { ...part, failure: 'read_failed', observed: 'the read failed', evidence: tried, says };
  }
  const unread = unreadIn(reads);
  if (!unread) return { ...part, observed: 'read in full', evidence: reads, says: `${path} was read in full.` };

  const says = `${path} was opened, but ${unread}.`;
  const verdict = complete
    ? { failure: 'incomplete_read' as const }
    : { cautions: [{ code: 'partial_read', message: says }] };
  return { ...part, observed: unread, evidence: reads, says, ...verdict };
}

/** As it stands, and as the target of a link. */
function spellingsOf(filename: string): string[] {
  const name = nameKey(filename).replace(/\p{Cs}/gu, '\ufffd');
  const strict = encodeURIComponent(name).replaceAll('(', '%28').replaceAll(')', '%29');
  return [...new Set([filename, filename.replaceAll(' ', '%20'), encodeURI(name), strict])];
}

function checkCitation(path: string, record: Examined): Finding<Reason> {
  const filename = filenameOf(path);
  const part = { label: 'The answer', expected: `names ${filename}` };
  const find = (name: string) => findName(record.answer, record.readings(), name);
  const spans = spellingsOf(filename)
    .map(find)
    .find((found) => found.length);
  if (!spans)
    return { ...part, failure: 'not_cited', observed: 'not named', says: `The answer does not name ${filename}.` };

  const inAnotherFolder =
    spans.every(({ start }) => /\w[/\\]$/.test(record.answer.slice(Math.max(0, start - 2), start))) &&
    !find(relativePath(path)!.split('/').slice(-2).join('/')).length;
  const message = `The answer names ${filename} under another folder than ${path}.`;
  return {
    ...part,
    observed: quote(textAt(record.answer, spans[0]!)),
    spans,
    says: `The answer names ${filename}.`,
    cautions: inAnotherFolder ? [{ code: 'other_folder', message }] : [],
  };
}

function check(criterion: Criterion, record: Examined): Findings<Reason> {
  const read = checkRead(criterion, record);
  return criterion.cite === false ? [read] : [read, checkCitation(criterion.value, record)];
}
