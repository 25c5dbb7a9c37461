import type { Span } from '../../text/span';
import type { Passage } from './passages';
import type { WordIndex } from './word-index';

/** Occurrences of words that one search looks at. The rarest words come first, and say the most. */
const BUDGET = 4000;
const MAX_WORDS = 200;
const TRIED = 20;
/** How far a word may stand from its place, for the words added or dropped before it. */
const DRIFT = 4;

/** Where the quote would start if an occurrence of one of its words were the right one, by the most votes. */
function likelyStarts(index: WordIndex, words: string[]): number[] {
  const lists = words.map((word, offset) => ({ offset, positions: index.positionsOf(word) }));
  const votes = new Map<number, number>();
  let left = BUDGET;
  for (const { offset, positions } of lists.sort((a, b) => a.positions.length - b.positions.length)) {
    for (const position of positions.slice(0, left)) {
      votes.set(position - offset, (votes.get(position - offset) ?? 0) + 1 + 1 / positions.length);
    }
    left = Math.max(0, left - positions.length);
  }
  return [...votes]
    .sort((a, b) => b[1] - a[1])
    .slice(0, TRIED)
    .map(([start]) => start);
}

/** The quote's words that stand in order near `start`, each as its offset in the quote and its position. */
function aligned(index: WordIndex, words: string[], start: number): [number, number][] {
  const pairs: [number, number][] = [];
  for (const [offset, word] of words.entries()) {
    const [lastOffset, lastPosition] = pairs.at(-1) ?? [0, -1];
    const expected = pairs.length ? lastPosition + offset - lastOffset : start + offset;
    for (let step = 0; step <= DRIFT * 2; step++) {
      const position = expected + (step % 2 ? -(step + 1) / 2 : step / 2);
      if (position <= lastPosition || !index.isAt(word, position)) continue;
      pairs.push([offset, position]);
      break;
    }
  }
  return pairs;
}

/** The passage most like a quote, if one has at least two of its words and a third of them. */
export function nearestTo(index: WordIndex, quoted: string[]): { passage: Passage; span: Span } | null {
  const words = quoted.slice(0, MAX_WORDS);
  const pairs = likelyStarts(index, words)
    .map((start) => aligned(index, words, start))
    .reduce((best, next) => (next.length > best.length ? next : best), []);
  if (pairs.length < Math.max(2, words.length / 3)) return null;
  const [[firstOffset, first], [lastOffset, last]] = [pairs[0]!, pairs.at(-1)!];
  return index.locate(first - firstOffset, last + words.length - 1 - lastOffset, pairs[pairs.length >> 1]![1]);
}
