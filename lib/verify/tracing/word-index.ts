// The passages as one row of numbered words, in which a run of words is found in linear time.
import { lastAtOrBefore, matchAt, type Span } from '../../text/span';
import type { Passage } from './passages';
import { spellingOf, visitWords } from './words';

/** Stands for every word that no quote has, and between passages. */
const OTHER = 0;
/** More than an ellipsis can skip. */
const BETWEEN_PASSAGES = 10_000;
const HASH_BASE = 0x01000193;
const LINE_END_HYPHEN = /[-‐\u00ad][ \t]{0,8}\r?\n[ \t]{0,40}(?=\p{L})/uy;

export class WordIndex {
  /** Where each word starts and ends, in the passages laid end to end. */
  readonly starts: number[] = [];
  readonly ends: number[] = [];
  private readonly ids: number[] = [];
  private readonly vocabulary = new Map<string, number>();
  private readonly positions: number[][] = [[]];
  private readonly bases: number[] = [];
  private readonly firstWords: number[] = [];
  private readonly longest: number;
  /** Of the words before each position. */
  private readonly hashes: Int32Array;

  /** Only the `wanted` words can be looked up. */
  constructor(
    private readonly passages: Passage[],
    wanted: string[],
  ) {
    for (const word of new Set(wanted)) {
      this.vocabulary.set(word, this.positions.length);
      this.positions.push([]);
    }
    this.longest = wanted.reduce((most, { length }) => Math.max(most, length), 0);
    let base = 0;
    for (const passage of wanted.length ? passages : []) {
      this.add(passage, base);
      base += passage.text.length + BETWEEN_PASSAGES;
    }
    this.hashes = new Int32Array(this.ids.length + 1);
    this.ids.forEach((id, at) => {
      this.hashes[at + 1] = Math.imul(this.hashes[at]!, HASH_BASE) + id;
      if (id !== OTHER) this.positions[id]!.push(at);
    });
  }

  private add({ text, whole }: Passage, base: number): void {
    const { ids, starts, ends } = this;
    // Marks and joiners can make a word longer than its spelling, but not without bound.
    const longest = this.longest * 4 + 20;
    const known = new Map<string, number>();
    const idOf = (word: string) => {
      if (word.length > longest) return OTHER;
      let id = known.get(word);
      if (id === undefined) {
        id = this.vocabulary.get(spellingOf(word)) ?? OTHER;
        if (known.size < 50_000) known.set(word, id);
      }
      return id;
    };
    const push = (id: number, start: number, end: number) => {
      ids.push(id);
      starts.push(base + start);
      ends.push(base + end);
    };
    this.bases.push(base);
    this.firstWords.push(ids.length);
    let previous = '';
    let previousEnd = 0;
    visitWords(text, (word, start) => {
      const end = start + word.length;
      if (start < whole.start || end > whole.end) return;
      // A word that is broken at a line's end is one word if a quote has it so.
      const isBroken = previous && start - previousEnd > 1 && matchAt(LINE_END_HYPHEN, text, previousEnd);
      const joined = isBroken ? idOf(previous + word) : OTHER;
      if (joined === OTHER) {
        push(idOf(word), start, end);
      } else {
        ids[ids.length - 1] = joined;
        ends[ends.length - 1] = base + end;
      }
      previous = word;
      previousEnd = end;
    });
    push(OTHER, text.length, text.length);
  }

  positionsOf(word: string): readonly number[] {
    return this.positions[this.vocabulary.get(word) ?? OTHER]!;
  }

  isAt(word: string, position: number): boolean {
    return this.ids[position] === this.vocabulary.get(word);
  }

  /** Where the words stand in a row, by their hash: `isAt` has the last word. */
  candidates(words: string[]): Int32Array {
    const lists = words.map((word) => this.positionsOf(word));
    const rarest = lists.reduce((best, list, at) => (list.length < lists[best]!.length ? at : best), 0);
    const hash = words.reduce((sum, word) => (Math.imul(sum, HASH_BASE) + this.vocabulary.get(word)!) | 0, 0);
    const shift = words.reduce((power) => Math.imul(power, HASH_BASE), 1);
    const list = lists[rarest]!;
    const { hashes } = this;
    const { length } = words;
    const found = new Int32Array(list.length);
    let count = 0;
    for (let at = 0; at < list.length; at++) {
      const first = list[at]! - rarest;
      if (first < 0 || first + length >= hashes.length) continue;
      const hashThere = (hashes[first + length]! - Math.imul(hashes[first]!, shift)) | 0;
      if (hashThere !== hash) continue;
      found[count] = first;
      count++;
    }
    return found.subarray(0, count);
  }

  /** The words from `first` to `last`, as far as they are in the passage that holds `anchor`. */
  locate(first: number, last: number, anchor = first): { passage: Passage; span: Span } {
    const index = lastAtOrBefore(this.firstWords, anchor);
    const lastWord = (this.firstWords[index + 1] ?? this.ids.length) - 2;
    const start = this.starts[Math.max(first, this.firstWords[index]!)]!;
    const end = this.ends[Math.min(last, lastWord)]!;
    return {
      passage: this.passages[index]!,
      span: { start: start - this.bases[index]!, end: end - this.bases[index]! },
    };
  }
}
