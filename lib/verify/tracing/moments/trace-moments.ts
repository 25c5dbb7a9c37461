// Traces the dates, times of day and identifiers of the answer and its documents. The sources are read only for the
// kinds that are claimed.
import type { Trace } from '../../../contract/verification';
import { applyEdits, unmapped } from '../../../text/mapped-text';
import { spanOf, textAt, type Span } from '../../../text/span';
import type { Examined } from '../../record';
import type { Passage } from '../passages';
import type { Writing } from '../report';
import { decadesIn, traceDecades } from './decades';
import { fileNamesIn, fileNamesOf, namePassages } from './file-names';
import { identifiersIn, traceIdentifiers } from './identifiers';
import { needsNoTrace, type Claim, type Mention, type Outcome } from './mentions';
import { intervalsOf } from './reckoning';
import { datesIn, statedDates } from './stated-dates';
import { timesIn } from './times';
import { daysOfRun, traceDates } from './trace-dates';
import { traceTimes } from './trace-times';

export interface MomentTrace {
  trace: Trace;
  isRecomputed: boolean;
}

/** Keeps the edges of words where they were. */
const blanked = (text: string) => text.replace(/\W/g, '\ufffc').replace(/\w/g, 'x');

/** Addresses, struck-out text and colours, which claim nothing. */
const NO_CLAIM = /\b(?:https?:\/\/|www\.)[^\s<>)\]]+|~~[^~\n]{1,200}~~|(?<=[:="'] ?)#[\da-f]{3,8}(?=[;"'}])/gi;
const FILE_NAME =
  /(?<![\w.-])[\w.-]+\.(?:pdf|docx?|xlsx?|pptx?|[ct]sv|txt|md|jsonl?|ya?ml|html?|xml|log|png|jpe?g|zip)\b/gi;

/** Those that overlap an earlier one are dropped, except the ends of one range. */
function apart<Item extends Span>(items: Item[]): Item[] {
  const kept: Item[] = [];
  for (const item of items.sort((a, b) => a.start - b.start || b.end - a.end)) {
    const last = kept.at(-1);
    if (!last || item.start >= last.end || (item.start === last.start && item.end === last.end)) kept.push(item);
  }
  return kept;
}

/** Hands out the claims of one kind after another. What one kind took, the next does not see. */
function claimsReader(writings: Writing[]) {
  const texts = writings.map(({ content }) => content);
  return <Value>(read: (text: string) => Iterable<Mention<Value>>): Claim<Value>[] =>
    writings.flatMap(({ content, document }, index) => {
      const mentions = apart([...read(texts[index]!)].filter(({ readings }) => readings.length));
      const spans = new Map(mentions.map((mention) => [mention.start, spanOf(mention)]));
      const edits = [...spans.values()].map((span) => ({ ...span, text: blanked(textAt(content, span)) }));
      texts[index] = applyEdits(unmapped(texts[index]!), edits).text;
      return mentions.map((mention) => ({ ...mention, content, document }));
    });
}

const matchesOf = (pattern: RegExp) => (text: string) =>
  [...text.matchAll(pattern)].map(({ 0: found, index }) => ({
    start: index,
    end: index + found.length,
    readings: [found],
  }));

function traceOf({ claim, origin, why, nearest }: Outcome): MomentTrace {
  const fault = origin.found ? {} : { problem: 'not_found' as const, why, ...(nearest && { nearest }) };
  const trace = { ...origin, span: spanOf(claim), document: claim.document, ...fault };
  return { trace, isRecomputed: origin.basis === 'recomputed' };
}

function weightOf({ origin }: Outcome): number {
  if (!origin.found) return 2;
  return origin.basis === 'recomputed' ? 1 : 0;
}

/** In order. A range has one trace, that of its weaker end. */
function tracesIn({ document }: Writing, outcomes: Outcome[]): MomentTrace[] {
  return outcomes
    .filter(({ claim }) => claim.document === document)
    .sort((a, b) => a.claim.start - b.claim.start || weightOf(b) - weightOf(a))
    .filter(({ claim }, index, sorted) => claim.start !== sorted[index - 1]?.claim.start)
    .map(traceOf);
}

export function traceMoments(record: Examined, writings: Writing[], passages: Passage[]): MomentTrace[] {
  const take = claimsReader(writings);
  const names = fileNamesOf(record);
  take(matchesOf(NO_CLAIM));
  const files = take((text) => fileNamesIn(text, names).map((span) => ({ ...span, readings: [null] })));
  take(matchesOf(FILE_NAME));
  const identifiers = take(identifiersIn);
  const dateClaims = take((text) => datesIn(text, 'claim'));
  const timeClaims = take((text) => timesIn(text, 'claim'));
  const decades = take(decadesIn);

  const read = [...passages, ...namePassages(passages)];
  const today = daysOfRun(record.createdAt);
  const dates = statedDates(
    read,
    today.map(({ year }) => year),
  );
  const intervals = intervalsOf(record, read);
  const outcomes = [
    ...files.map(needsNoTrace),
    ...traceIdentifiers(identifiers, read),
    ...traceDates(dateClaims, dates, intervals, today),
    ...traceTimes(timeClaims, read, intervals),
    ...traceDecades(decades, read, dates),
  ];
  return writings.flatMap((writing) => tracesIn(writing, outcomes));
}
