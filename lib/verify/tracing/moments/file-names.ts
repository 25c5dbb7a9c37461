// The names of the files that a run read, listed or wrote. Their digits claim nothing.
import type { Span } from '../../../text/span';
import { succeeded } from '../../calls';
import type { Examined } from '../../record';
import type { Passage } from '../passages';

const FILE_TOOLS = ['read_source', 'list_sources', 'search_sources', 'query_table'];
const PATH = /"path":("(?:[^"\\]|\\.)*")/g;
const EXTENSION = /\.[A-Za-z][A-Za-z\d]{0,7}\b/g;
const LONGEST_NAME = 255;

/** Those with a digit, each with and without its folders. */
export function fileNamesOf(record: Examined): Set<string> {
  const outputs = FILE_TOOLS.flatMap(record.callsTo)
    .filter(succeeded)
    .map(({ output }) => JSON.stringify(output, (key, value: unknown) => (key === 'text' ? null : value)));
  const paths = outputs.flatMap((json) => [...json.matchAll(PATH)].map(([, path]) => JSON.parse(path!) as string));
  const names = [...paths, ...record.documents().map(({ name }) => name)];
  return new Set(names.flatMap((path) => [path, path.split('/').at(-1)!]).filter((name) => /\d/.test(name)));
}

/** Where `text` has one of the names whole, the longest first. */
export function fileNamesIn(text: string, names: Set<string>): Span[] {
  const lengths = [...new Set([...names].map(({ length }) => length))]
    .filter((length) => length <= LONGEST_NAME)
    .sort((a, b) => b - a);
  return [...text.matchAll(EXTENSION)].flatMap(({ 0: extension, index }) => {
    const end = index + extension.length;
    const isName = (length: number) =>
      length <= end && names.has(text.slice(end - length, end)) && !/[\p{L}\d]/u.test(text[end - length - 1] ?? '');
    const length = lengths.find(isName);
    return length ? { start: end - length, end } : [];
  });
}

/** A file's name may give the date or the number of what is in it. */
export function namePassages(passages: Passage[]): Passage[] {
  const files = new Map(passages.filter(({ basis }) => basis === 'source').map((one) => [one.source ?? '', one]));
  return [...files].map(([text, passage]) => ({
    ...passage,
    text,
    whole: { start: 0, end: text.length },
    locate: () => ({ evidence: passage.locate(0).evidence, location: 'file name' }),
  }));
}
