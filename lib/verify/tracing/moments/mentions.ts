// A date, time or identifier where a text has it, and what came of tracing one.
import type { Origin } from '../../../contract/verification';
import { lineAround, textAt, type Span } from '../../../text/span';
import { shorten } from '../../../text/wording';
import { nowhere, originIn } from '../origins';
import type { Passage } from '../passages';

/** The two ends of "May 3–5" are two mentions with one span. */
export interface Mention<Value> extends Span {
  /** All that it may mean: 03/04/2025 has two readings. */
  readings: Value[];
  /** It may be something else, such as a ratio or a version, so it is no fault if nothing supports it. */
  isDoubtful?: boolean;
}

/** A source is read generously. In a claim, only what is plainly a date or a time counts. */
export type Role = 'source' | 'claim';

/** One reading of a mention in what was read. */
export interface Stated<Value> extends Span {
  value: Value;
  passage: Passage;
}

/** A mention in the answer or a document, whose whole text is `content`. */
export interface Claim<Value> extends Mention<Value> {
  content: string;
  document: string | null;
}

export interface Outcome {
  claim: Claim<unknown>;
  origin: Origin;
  why?: string;
  nearest?: Origin;
}

export const wordsOf = (claim: Claim<unknown>): string => shorten(textAt(claim.content, claim));

export const statedText = (stated: Stated<unknown>): string =>
  shorten(textAt(stated.passage.text, stated).replace(/\s+/g, ' '));

const outcomeOf = (claim: Claim<unknown>, origin: Origin): Outcome => ({ claim, origin });

export const foundAt = (claim: Claim<unknown>, stated: Stated<unknown>): Outcome =>
  outcomeOf(claim, originIn(stated.passage, stated, wordsOf(claim)));

export const needsNoTrace = (claim: Claim<unknown>): Outcome =>
  outcomeOf(claim, { ...nowhere(wordsOf(claim)), found: true, basis: 'constant' });

/** Worked out by `formula`, which starts from what `base` states. */
export function recomputed(claim: Claim<unknown>, formula: string, base: Stated<unknown> | null): Outcome {
  const text = wordsOf(claim);
  const excerpt = `${formula} = ${text}`;
  const match = { start: excerpt.length - text.length, end: excerpt.length };
  const from = base ? originIn(base.passage, base, text) : nowhere(text);
  return outcomeOf(claim, { ...from, found: true, basis: 'recomputed', excerpt, match });
}

export function notFound(claim: Claim<unknown>, noun: string, near: Stated<unknown> | undefined): Outcome {
  const outcome = outcomeOf(claim, nowhere(wordsOf(claim)));
  const lead = `Nothing that was read has the ${noun} ${wordsOf(claim)}`;
  if (!near) return { ...outcome, why: `${lead}.` };
  const text = statedText(near);
  const why = `${lead}; the nearest is ${text.replace(/\.$/, '')}.`;
  return { ...outcome, why, nearest: originIn(near.passage, near, text) };
}

/** Leaves out what stands at the edge of a read, since it may go on in what was not read. */
export function statedIn<Value>(
  passages: Passage[],
  read: (text: string) => Iterable<Mention<Value>>,
): Stated<Value>[] {
  const stated: Stated<Value>[] = [];
  for (const passage of passages) {
    for (const { start, end, readings } of read(passage.text)) {
      if (start < passage.whole.start || end > passage.whole.end) continue;
      for (const value of readings) stated.push({ start, end, value, passage });
    }
  }
  return stated;
}

export function firstOfEach<Value, Key>(
  stated: Stated<Value>[],
  keyOf: (value: Value) => Key,
): Map<Key, Stated<Value>> {
  const first = new Map<Key, Stated<Value>>();
  for (const one of stated) {
    const key = keyOf(one.value);
    if (!first.has(key)) first.set(key, one);
  }
  return first;
}

/** The line that holds `span`, as far as `reach` characters on either side of it. */
export function lineNear(text: string, span: Span, reach: number): string {
  const start = Math.max(0, span.start - reach);
  const around = text.slice(start, span.end + reach);
  return textAt(around, lineAround(around, span.start - start));
}

/** What follows a number that counts nothing: not the "people" of "on May 3 to 25 people". */
export const NO_NOUN_FOLLOWS = String.raw`(?![ -](?!(?:and|or|at|in|on|to|for|with|but|is|are|was|were|will|when|after|before|from|the|this|that|every|each|daily|tonight|today|tomorrow|\w+days?)\b)[a-z])`;
