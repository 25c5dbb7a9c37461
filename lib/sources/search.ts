import { unmapped } from '../text/mapped-text';
import { plainText } from '../text/phrases';
import { lineAround } from '../text/span';

export type Hit = { offset: number; text: string };

const HITS_PER_FILE = 3;
const CONTEXT = 120;

/** Where a text holds the query: as a phrase if it can, else word by word. Nothing unless it holds every word. */
export function searchText(source: string, query: string): Hit[] {
  const { text, toSource } = plainText(unmapped(source));
  const phrase = plainText(unmapped(query)).text.replaceAll('"', '').trim();
  const words = phrase.split(' ');
  if (!phrase || !words.every((word) => text.includes(word))) return [];

  const needle = text.includes(phrase) ? phrase : words.reduce((a, b) => (b.length > a.length ? b : a));
  const hits: Hit[] = [];
  for (
    let at = text.indexOf(needle);
    at >= 0 && hits.length < HITS_PER_FILE;
    at = text.indexOf(needle, at + needle.length)
  ) {
    const match = toSource({ start: at, end: at + needle.length });
    const line = lineAround(source, match.start);
    const offset = Math.max(line.start, match.start - CONTEXT);
    if (hits.at(-1)?.offset === offset) continue;
    hits.push({
      offset,
      text: source
        .slice(offset, Math.min(Math.max(line.end, match.end), match.end + CONTEXT))
        .trim()
        .toWellFormed(),
    });
  }
  return hits;
}
