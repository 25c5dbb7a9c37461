// Where sentences end. `Intl.Segmenter` follows the runtime's version of Unicode, and a verdict must not.
import type { Span } from './span';

const ABBREVIATION =
  /(?:\b(?:Mr|Mrs|Ms|Dr|Prof|Sen|Rep|Gov|Gen|Lt|Col|Sgt|Capt|Rev|St|Mt|Ft|Jr|Sr|No|Fig|vs|approx|ca|pp?|Mio|Mrd|Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec)|(?<![\p{L}\d°'’]|\d )\p{Lu}|\b\p{Ll}\.\p{Ll})$/u;
const ENDING = /(?<![.!?])([.!?]+)["'”’)\]*_]{0,4}\s+(?=["'“‘([*_$€£]{0,4}[\p{Lu}\p{Lo}\d])|[。！？]/gu;
/** "Acme Inc. CEO" goes on, and "Acme Inc. The" does not. */
const COMPANY_GOES_ON = /\b(?:Inc|Corp|Ltd|Co)\. (?!(?:The|It|Its|This|In|He|She|They|An?)\b)/;
const LIST_NUMBER = /^[\s>*_]*\d{1,3}$/;

/** The sentences of one paragraph, each with the space after it. */
export function sentencesIn(text: string, paragraph: Span = { start: 0, end: text.length }): Span[] {
  const content = text.slice(paragraph.start, paragraph.end);
  const sentences: Span[] = [];
  let start = 0;
  for (const { 0: ending, 1: mark, index } of content.matchAll(ENDING)) {
    const before = content.slice(Math.max(start, index - 10), index);
    if (mark === '.' && (ABBREVIATION.test(before) || (start === 0 && index < 10 && LIST_NUMBER.test(before))))
      continue;
    if (COMPANY_GOES_ON.test(before.slice(-5) + content.slice(index, index + 7))) continue;
    sentences.push({ start: paragraph.start + start, end: paragraph.start + index + ending.length });
    start = index + ending.length;
  }
  if (start < content.length) sentences.push({ start: paragraph.start + start, end: paragraph.end });
  return sentences;
}
