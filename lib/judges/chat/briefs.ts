// What a chat model is shown of the sources, for each statement.
import { textAt } from '../../text/span';
import type { Excerpt, SourceText } from '../judgment';
import { passagePicker } from '../passages/picker';

const CHARACTERS = 2400;

export interface Brief {
  statement: string;
  /** The most telling first. */
  excerpts: Excerpt[];
  /** The excerpts in reading order, those that adjoin as one, so that a quote may run over a sentence's end. */
  passages: (Excerpt & { text: string })[];
  /** The same in words, where a row or a field means little without its header. */
  explained?: string;
}

function joined(excerpts: Excerpt[], sources: SourceText[]): Excerpt[] {
  const stretches: Excerpt[] = [];
  for (const excerpt of excerpts.toSorted((a, b) => a.source - b.source || a.start - b.start)) {
    const last = stretches.at(-1);
    const adjoins =
      last?.source === excerpt.source && !sources[last.source]!.text.slice(last.end, excerpt.start).trim();
    if (adjoins) last.end = Math.max(last.end, excerpt.end);
    else stretches.push({ ...excerpt });
  }
  return stretches;
}

const lettersOf = (text: string) => text.replace(/[^\p{L}\p{N}]/gu, '');

/** It indexes the sources, so it runs on a thread. */
export function briefsFor(sources: SourceText[], statements: string[]): Brief[] {
  const pick = passagePicker(sources);
  return statements.map((statement) => {
    const { excerpts, premise } = pick(statement, CHARACTERS);
    const passages = joined(excerpts, sources).map((one) => ({ ...one, text: textAt(sources[one.source]!.text, one) }));
    const isPlain = lettersOf(premise) === lettersOf(passages.map(({ text }) => text).join(''));
    return { statement, excerpts, passages, ...(!isPlain && { explained: premise }) };
  });
}
