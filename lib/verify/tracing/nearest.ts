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

/** A word's offset in the quote, and its position in the passages. */
interface Pair {
  offset: number;
  position: number;
}

/** 0, -1, 1, -2, 2 and so on: the nearest first. */
const SHIFTS = [0, ...Array.from({ length: DRIFT }, (_, index) => [-index - 1, index + 1]).flat()];

/** The quote's words that stand in order near `start`. */
function aligned(index: WordIndex, words: string[], start: number): Pair[] {
  const pairs: Pair[] = [];
  for (const [offset, word] of words.entries()) {
    const last = pairs.at(-1);
    const expected = last ? last.position + offset - last.offset : start + offset;
    const earliest = last ? last.position + 1 : 0;
    const shift = SHIFTS.find((by) => expected + by >= earliest && index.isAt(word, expected + by));
    if (shift !== undefined) pairs.push({ offset, position: expected + shift });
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
  const first = pairs[0]!;
  const last = pairs.at(-1)!;
  const middle = pairs[Math.floor(pairs.length / 2)]!;
  return index.locate(first.position - first.offset, last.position + words.length - 1 - last.offset, middle.position);
}
