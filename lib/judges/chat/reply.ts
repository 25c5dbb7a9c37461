// Reads what a chat model says of one claim, and checks its quotes.
import { z } from 'zod';
import { VERDICTS } from '../../contract/judgments';
import { tryParseJson } from '../../text/json';
import { spellingOf, visitWords, wordsOf } from '../../verify/tracing/words';
import type { Excerpt, Judgment } from '../judgment';
import { stemsOf } from '../passages/words';
import type { Brief } from './briefs';

/** The verdict is at the end of a reply that thinks aloud. */
const READ_CHARACTERS = 10_000;
const MOST_QUOTES = 20;
const FLAT_OBJECT = /\{(?:[^{}"]|"(?:[^"\\]|\\.)*")*\}/g;

const replySchema = z.object({
  quotes: z.union([z.array(z.string()).max(MOST_QUOTES), z.string().transform((one) => [one])]).nullish(),
  verdict: z.string().trim().toLowerCase().pipe(z.enum(VERDICTS)),
});

const spelled = (text: string) => wordsOf(text).join(' ');

/** Null unless the reply gives just one verdict. An object that it only repeats from the judged text gives none. */
function answerIn(reply: string, { statement, passages }: Brief): z.infer<typeof replySchema> | null {
  const judged = [statement, ...passages.map(({ text }) => text)].map(spelled);
  const answers = [...reply.slice(-READ_CHARACTERS).matchAll(FLAT_OBJECT)]
    .filter(([object]) => !judged.some((text) => text.includes(spelled(object))))
    .flatMap(([object]) => replySchema.safeParse(tryParseJson(object)).data ?? []);
  return new Set(answers.map(({ verdict }) => verdict)).size === 1 ? answers.at(-1)! : null;
}

/** Whole words in their order, whatever the case, spacing and punctuation. */
function findQuote(quote: string, { passages }: Brief): Excerpt | null {
  const wanted = wordsOf(quote);
  if (!wanted.length) return null;
  for (const { source, start, text } of passages) {
    const words: { spelling: string; start: number; end: number }[] = [];
    visitWords(text, (word, at) => words.push({ spelling: spellingOf(word), start: at, end: at + word.length }));
    const first = words.findIndex((_, at) => wanted.every((word, step) => words[at + step]?.spelling === word));
    if (first >= 0)
      return { source, start: start + words[first]!.start, end: start + words[first + wanted.length - 1]!.end };
  }
  return null;
}

/** Words such as "the" are in every source, and so is some sentence about something else. */
function bearOn(statement: string, quotes: string[]): boolean {
  const claimed = new Set(stemsOf(statement));
  const quoted = new Set(quotes.flatMap(stemsOf));
  const shared = [...quoted].filter((stem) => claimed.has(stem));
  return shared.length > 0 && quoted.size >= Math.min(2, claimed.size) && quotes.flatMap(wordsOf).length > 1;
}

/** Null if the reply cannot be read. */
export function judgmentIn(reply: string, brief: Brief): Judgment | null {
  const answer = answerIn(reply, brief);
  if (!answer) return null;
  const unsupported: Judgment = { verdict: 'unsupported', score: 0, isDoubtful: false, passages: brief.excerpts };
  if (answer.verdict === 'unsupported') return unsupported;

  const quotes = answer.quotes ?? [];
  const passages = quotes.flatMap((quote) => findQuote(quote, brief) ?? []);
  const called = `The judge called it ${answer.verdict}, but`;
  if (passages.length < quotes.length) return { ...unsupported, why: `${called} its quote is not in the source.` };
  if (!bearOn(brief.statement, quotes)) return { ...unsupported, why: `${called} quoted nothing that bears on it.` };
  return { verdict: answer.verdict, score: answer.verdict === 'supported' ? 1 : 0, isDoubtful: false, passages };
}
