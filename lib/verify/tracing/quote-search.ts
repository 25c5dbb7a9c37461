// Finds a quote's words in the passages: in a row, or with the gaps that it marks.
import { lastAtOrBefore, matchAt, textAt, type Span } from '../../text/span';
import type { Passage } from './passages';
import { droppedNegation } from './quote-negation';
import type { WordIndex } from './word-index';
import { countWords, wordsOf } from './words';

const MAX_SKIP = 300;
/** With more gaps than this, words are picked from a text rather than quoted. */
const MAX_GAPS = 20;
/** Places that are tried in search of one where the source does not negate the words. */
const MAX_PLACES = 50;
const ELLIPSIS = /…|\. ?\. ?\.|⋯/;
/** With the word that it changes, as in "expect[s]". The label of a link is not in brackets. */
const BRACKETS = /(?:(?<![a-zA-Z])[a-zA-Z]{1,30})?\[[^[\]]{0,300}\](?!\()[a-zA-Z]{0,30}/g;
const GAP = new RegExp(`${BRACKETS.source}|${ELLIPSIS.source}`);
const NO_WORDS_ADDED = /^\[(?:[\s.…]*|\^?\d{1,3}|sic)\]$/i;
const AFTER_NEGATION = /(?<=\bnon[-‐‑])/iy;

export interface Wording {
  /** All its words, also those in brackets. */
  words: string[];
  /** The runs of words between its ellipses and brackets. */
  runs: string[][];
  /** What it puts in brackets. */
  added: string[];
  /** How many of its words are outside brackets. */
  verbatim: number;
}

export function wordingOf(text: string): Wording {
  const runs = text.split(GAP);
  return {
    words: wordsOf(text.replace(/\[(\p{L}{1,10})\](?!\()/gu, '$1')),
    runs: runs.map(wordsOf).filter((run) => run.length),
    added: (text.match(BRACKETS) ?? []).filter((brackets) => !NO_WORDS_ADDED.test(brackets)),
    verbatim: countWords(text.replace(BRACKETS, (word) => (/^\[.*\]$/s.test(word) ? ' ' : 'word'))),
  };
}

export interface Found {
  passage: Passage;
  span: Span;
  /** Where the source has words that the quote skips. */
  gaps: Span[];
  added: string[];
}

/** Those of `firsts` that begin at most a gap after one of the runs at `before`, which have `length` words. */
function following({ starts, ends }: WordIndex, before: Int32Array, length: number, firsts: Int32Array): Int32Array {
  let at = -1;
  let count = 0;
  for (let next = 0; next < firsts.length; next++) {
    const first = firsts[next]!;
    while (at + 1 < before.length && before[at + 1]! + length <= first) at++;
    // The spaces around what is skipped are not part of it.
    if (at < 0 || starts[first]! - ends[before[at]! + length - 1]! > MAX_SKIP + 2) continue;
    firsts[count] = first;
    count++;
  }
  return firsts.subarray(0, count);
}

function* placesOf(index: WordIndex, runs: string[][], added: string[]): Generator<Found> {
  if (!runs.length || runs.length > MAX_GAPS + 1) return;
  const reached: Int32Array[] = [];
  for (const [at, run] of runs.entries()) {
    const firsts = index.candidates(run);
    reached.push(at ? following(index, reached[at - 1]!, runs[at - 1]!.length, firsts) : firsts);
    if (!reached[at]!.length) return;
  }
  for (const last of reached.at(-1)!) {
    const firsts = [last];
    for (let at = runs.length - 2; at >= 0; at--) {
      firsts.unshift(reached[at]![lastAtOrBefore(reached[at]!, firsts[0]! - runs[at]!.length)]!);
    }
    const located = runs.map((run, at) => index.locate(firsts[at]!, firsts[at]! + run.length - 1));
    const { passage, span } = located[0]!;
    if (matchAt(AFTER_NEGATION, passage.text, span.start)) continue;
    if (!runs.every((run, at) => run.every((word, offset) => index.isAt(word, firsts[at]! + offset)))) continue;
    const gaps = located
      .slice(1)
      .map((next, at) => ({ start: located[at]!.span.end, end: next.span.start }))
      .filter((gap) => wordsOf(textAt(passage.text, gap)).length);
    yield { passage, span: { start: span.start, end: located.at(-1)!.span.end }, gaps, added };
  }
}

/** The first place that does not negate the words, or else the first. */
function bestOf(places: Iterable<Found>): Found | null {
  const negated: Found[] = [];
  for (const place of places) {
    if (!droppedNegation(place)) return place;
    negated.push(place);
    if (negated.length === MAX_PLACES) break;
  }
  return negated[0] ?? null;
}

export function findWording(index: WordIndex, { words, runs, added }: Wording): Found | null {
  const literal = words.length ? bestOf(placesOf(index, [words], [])) : null;
  return literal ?? bestOf(placesOf(index, runs, added));
}
