import { sentencesIn } from '../../text/sentences';
import { textAt, type Span } from '../../text/span';
import type { Unit } from './unit';

const LONGEST_UNIT = 450;
/** A line that ends within a sentence was wrapped, as a PDF's are. Any other line break ends a paragraph. */
const PARAGRAPH_ENDING = /(?<![\p{Ll},;-] ?)\n|\n(?![ \p{L}\d("“$])|(?<=\p{Ll}{2}[.!?])(?=\p{Lu}\p{Ll})|$/gu;

function* piecesOf(text: string, sentence: Span): Generator<Span> {
  let { start } = sentence;
  while (sentence.end - start > LONGEST_UNIT) {
    const stretch = text.slice(start, start + LONGEST_UNIT);
    const length = Math.max(stretch.lastIndexOf(', '), stretch.lastIndexOf('\n'), stretch.lastIndexOf(' ') - 150) + 1;
    const end = start + (length > LONGEST_UNIT / 3 ? length : LONGEST_UNIT);
    yield { start, end };
    start = end;
  }
  yield { start, end: sentence.end };
}

/** The sentences in a span of the text. */
export function* proseUnits(text: string, span: Span): Generator<Unit> {
  let start = span.start;
  for (const { 0: ending, index } of textAt(text, span).matchAll(PARAGRAPH_ENDING)) {
    const end = span.start + index;
    for (const sentence of end > start ? sentencesIn(text, { start, end }) : []) {
      for (const piece of piecesOf(text, sentence)) {
        const written = textAt(text, piece).trimEnd();
        const words = written.replace(/\s+/g, ' ').trim();
        if (/[\p{L}\d]/u.test(words)) yield { start: piece.start, end: piece.start + written.length, words };
      }
    }
    start = end + ending.length;
  }
}
