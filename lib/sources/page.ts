import { Refusal } from '../contract/errors';
import type { ReadOutput } from '../contract/evidence';
import { placeAt } from '../text/places';
import { grouped } from '../text/wording';
import type { Source } from './reader';

export const PAGE_CHARACTERS = 20_000;
/** Keeps a page of any script under the limit on a tool's output. */
const MAX_PAGE_CHARACTERS = 150_000;

const splitsCharacter = (text: string, offset: number) =>
  /^[\ud800-\udbff][\udc00-\udfff]/.test(text.slice(Math.max(0, offset - 1), offset + 1));

/** A page of the usual size ends with a line, or else a word, so that no figure is cut in two. */
function naturalEnd(text: string, offset: number): number {
  const end = offset + PAGE_CHARACTERS;
  if (end >= text.length) return text.length;
  const tail = text.slice(end - 2000, end);
  const last = tail.includes('\n') ? tail.lastIndexOf('\n') : tail.lastIndexOf(' ');
  return last < 0 ? end : end - tail.length + last + 1;
}

/** One page of a source's text, as evidence holds it. */
export function readPage(source: Source, offset = 0, limit?: number): ReadOutput {
  const { path, asked, sha256, text, places, pagesWithoutText } = source;
  if (offset >= text.length) {
    throw new Refusal(
      'invalid_request',
      `The offset is past the end of ${path}, which has ${grouped(text.length)} characters.`,
    );
  }
  const start = offset - Number(splitsCharacter(text, offset));
  const cut = limit ? Math.min(text.length, offset + Math.min(limit, MAX_PAGE_CHARACTERS)) : naturalEnd(text, offset);
  const end = cut + Number(splitsCharacter(text, cut));
  return {
    path,
    ...(asked !== path && { link: asked }),
    sha256,
    text: text.slice(start, end),
    range: { start, end },
    begins_line: start === 0 || text[start - 1] === '\n',
    total: text.length,
    places: [placeAt(text, places, start), ...places.filter((place) => place.offset > start && place.offset < end)],
    pages_without_text: pagesWithoutText,
  };
}
