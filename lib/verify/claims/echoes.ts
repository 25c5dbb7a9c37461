// What the model sent to a server can come back, at once or in a later result. It is then still the model's own word.
import { isBuiltinTool, type Evidence } from '../../contract/evidence';
import type { Json } from '../../text/json';
import type { Passage } from '../tracing/passages';
import { wordsOf } from '../tracing/words';

/** Fewer words are a name or a key, such as the city whose weather was asked for. */
const RUN = 3;
/** So many of the model's words in a row spoil a sentence, however long it is. */
const LONG_RUN = 6;
/** A sentence, a line or a JSON string. An escape is matched apart, so that blanking leaves it whole. */
const PIECES = /\\(?:u[\da-f]{4}|.)|(?:[^\\"\n.!?。]|[.!?](?=\w)){1,2000}/gi;

const runsOf = (words: string[]) => words.slice(RUN - 1).map((_, at) => words.slice(at, at + RUN).join(' '));

function textsIn(value: Json): string[] {
  if (value === null || typeof value !== 'object') return [String(value)];
  return Array.isArray(value)
    ? value.flatMap(textsIn)
    : [...Object.keys(value), ...Object.values(value).flatMap(textsIn)];
}

function isEcho(piece: string, wasSent: (run: string) => boolean): boolean {
  const words = wordsOf(piece);
  const echoed = new Set<number>();
  let inRow = 0;
  for (const [at, run] of runsOf(words).entries()) {
    inRow = wasSent(run) ? inRow + 1 : 0;
    if (inRow > LONG_RUN - RUN) return true;
    if (inRow) for (let step = 0; step < RUN; step++) echoed.add(at + step);
  }
  return echoed.size > 0 && echoed.size * 2 >= words.length;
}

/**
 * Gives a function that blanks the echoes in a source, and keeps every offset. A whole sentence goes, since
 * what is left of one could say the opposite.
 */
export function echoBlanker(evidence: Evidence[]): (source: Pick<Passage, 'text' | 'locate'>) => string {
  const firstSent = new Map<string, number>();
  for (const [place, { origin, tool, input }] of evidence.entries()) {
    if (origin !== 'executor' || isBuiltinTool(tool)) continue;
    for (const run of runsOf(textsIn(input).flatMap(wordsOf))) if (!firstSent.has(run)) firstSent.set(run, place);
  }
  const sentBy = (place: number) => (run: string) => (firstSent.get(run) ?? Infinity) <= place;

  return ({ text, locate }) => {
    if (!firstSent.size) return text;
    return text.replace(PIECES, (piece, offset: number) => {
      if (!isEcho(piece, sentBy(evidence.length))) return piece;
      // What was read first and sent on later is the source's own.
      const returnedAt = evidence.indexOf(locate(offset + piece.length - 1).evidence!);
      return isEcho(piece, sentBy(returnedAt)) ? ' '.repeat(piece.length) : piece;
    });
  };
}
