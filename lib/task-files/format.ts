import { inMebibytes, LIMITS } from '../contract/limits';
import { decodeAnyText, UnreadEncoding } from '../text/any-encoding';
import { TaskFileError } from './problems';

export type Format = 'json' | 'jsonl' | 'yaml' | 'csv';

const EXTENSIONS: [RegExp, Format][] = [
  [/\.json$/i, 'json'],
  [/\.(?:jsonl|ndjson)$/i, 'jsonl'],
  [/\.ya?ml$/i, 'yaml'],
  [/\.[ct]sv$/i, 'csv'],
];

function decode(bytes: Uint8Array): string | null {
  try {
    return decodeAnyText(bytes);
  } catch (error) {
    throw error instanceof UnreadEncoding ? new TaskFileError([`The file ${error.message}`]) : error;
  }
}

/** A file's text with plain line ends. */
export function textOf(bytes: Uint8Array): string {
  if (bytes.length > LIMITS.suiteBytes) {
    throw new TaskFileError([
      `The file is over the limit of ${inMebibytes(LIMITS.suiteBytes)}. Split it into several suites.`,
    ]);
  }
  const signature = String.fromCharCode(...bytes.subarray(0, 4));
  if (signature === 'PK\x03\x04' || signature === '\xd0\xcf\x11\xe0') {
    throw new TaskFileError(['This looks like a workbook, such as XLSX. Save the sheet as CSV, and use that file.']);
  }
  const text = decode(bytes);
  if (text === null)
    throw new TaskFileError(['This is not a text file. Tasks are read from JSON, JSON Lines, YAML or CSV.']);
  // Joined files keep their byte order marks, and DOS tools end a file with Ctrl+Z.
  return text
    .replace(/\r\n?/g, '\n')
    .replace(/^\ufeff+/gm, '')
    .replace(/\x1a\n?$/, '');
}

/** By the extension, or failing that by how the text begins. */
export function formatOf(filename: string, text: string): Format {
  const named = EXTENSIONS.find(([extension]) => extension.test(filename));
  if (named) return named[1];
  const start = text.trimStart().slice(0, 4096);
  if (/^[[{]/.test(start)) return 'json';
  return /^[ -]*(?:message|tasks):/m.test(start) ? 'yaml' : 'csv';
}
