import { decodeAnyText, UnreadEncoding } from '../../text/any-encoding';
import { Unreadable } from './extracted';

/** A carriage return alone ends a line too. Its line feed takes the same room, so no offset moves. */
const withLineFeeds = (text: string): string =>
  text.replace(/\r(?!\n)\r*\n?/g, (ends) => (ends.endsWith('\n') ? ends : '\n'.repeat(ends.length)));

/** The text of a file that is neither a PDF nor from Office. Throws an Unreadable. */
export function decodeSource(bytes: Uint8Array): string {
  let text: string | null;
  try {
    text = decodeAnyText(bytes);
  } catch (error) {
    throw error instanceof UnreadEncoding ? new Unreadable(error.message) : error;
  }
  if (text === null) throw new Unreadable('is not a text file, a PDF, a DOCX or an XLSX. Save it as one of those.');
  return withLineFeeds(text);
}
