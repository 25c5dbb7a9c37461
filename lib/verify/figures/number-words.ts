// Numbers that English writes in words: "twenty-five", "two million", "half", "a dozen".
import { SCALE_WORDS } from '../../text/magnitude';
import { matchAt, type Span } from '../../text/span';
import { hasOtherSense, isHalf, isShare } from './word-senses';

const numbered = (words: string, first: number, step = 1) =>
  words.split(' ').map((word, index): [string, number] => [word, first + index * step]);

const CARDINALS = new Map([
  ...numbered('zero one two three four five six seven eight nine ten eleven twelve', 0),
  ...numbered('thirteen fourteen fifteen sixteen seventeen eighteen nineteen', 13),
  ...numbered('twenty thirty forty fifty sixty seventy eighty ninety', 20, 10),
]);
const SCALES = new Map([
  ['dozen', 12],
  ...['hundred', 'thousand', 'million', 'billion', 'trillion'].map((word): [string, number] => [
    word,
    10 ** SCALE_WORDS[word]!,
  ]),
]);
const ORDINALS = new Map(
  numbered('first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth', 1),
);
const DENOMINATORS = new Map([['half', 2], ['quarter', 4], ...[...ORDINALS].filter(([, rank]) => rank > 2)]);
const MULTIPLES = new Map([
  ...numbered('twice thrice', 2),
  ...numbered('double triple quadruple', 2),
  ...numbered('doubles triples quadruples', 2),
  ...numbered('doubled tripled quadrupled', 2),
  ['pair', 2],
  ['couple', 2],
]);

const anyOf = (...maps: Map<string, number>[]) => `(?:${maps.flatMap((map) => [...map.keys()]).join('|')})`;
const ANY_WORD = new RegExp(String.raw`\b${anyOf(CARDINALS, SCALES, ORDINALS, DENOMINATORS, MULTIPLES)}\b`, 'gi');
const NEXT_WORD = new RegExp(String.raw`(?:[ -]| and )(${anyOf(CARDINALS, SCALES)})\b`, 'iy');
const DENOMINATOR = new RegExp(String.raw`([ -])(${anyOf(DENOMINATORS)})s?\b`, 'iy');
const LAST_ORDINAL = new RegExp(String.raw`-(${anyOf(ORDINALS)})\b`, 'iy');
const AND_A_HALF = / and a half\b/iy;
const HALF_OF = /(?: an?)?[ -](dozen|million|billion)\b/iy;
const AFTER_DIGITS = /(?<=\d[\s*_-]{0,4})/y;
const ARTICLE_BEFORE = /(?<=\b(an? ))/iy;

export interface WordNumber extends Span {
  value: number;
  /** The 3 of "the third" is a `rank`. That of "a third" or "three dozen" is a `fragment` of another number. */
  form: 'plain' | 'rank' | 'fragment';
}

/** The whole of a number such as "two hundred and six", whose first word is at `span`. */
function cardinalAt(text: string, first: string, span: Span): WordNumber {
  let total = 0;
  let group = CARDINALS.get(first) ?? SCALES.get(first)!;
  let end = span.end;
  for (let words = 1; words < 16; words++) {
    const next = matchAt(NEXT_WORD, text, end);
    if (!next) break;
    const word = next[1]!.toLowerCase();
    const scale = SCALES.get(word);
    const followsScale = group % 100 === 0 && total + group > 0;
    if (next[0].includes(' and ') && (scale || !followsScale)) break;
    if (scale && scale >= 1000) {
      total += group * scale;
      group = 0;
    } else if (scale) {
      group *= scale;
    } else {
      const small = CARDINALS.get(word)!;
      const followsTens = small < 10 && group % 10 === 0 && group % 100 >= 20;
      if (!followsScale && !followsTens) break;
      group += small;
    }
    end += next[0].length;
  }
  return { start: span.start, end, value: total + group, form: 'plain' };
}

/** A share, and the number that a calculation would divide by. */
const share = (span: Span, numerator: number, denominator: number): WordNumber[] => [
  { ...span, value: numerator / denominator, form: 'plain' },
  { ...span, value: denominator, form: 'fragment' },
];

/** A cardinal, with what it makes together with the next words: "two fifths", "twenty-first", "six and a half". */
function fromCardinal(text: string, cardinal: WordNumber): WordNumber[] {
  const { start, end, value } = cardinal;
  const through = (match: RegExpExecArray) => ({ start, end: end + match[0].length });

  const ordinal = value >= 20 && value % 10 === 0 ? matchAt(LAST_ORDINAL, text, end) : null;
  if (ordinal) {
    const word = ordinal[1]!.toLowerCase();
    const rank: WordNumber = { ...through(ordinal), value: value + ORDINALS.get(word)!, form: 'rank' };
    // "A thirty-second delay" is one of thirty seconds.
    return word === 'second' ? [cardinal, rank] : [rank];
  }
  const below = matchAt(DENOMINATOR, text, end);
  if (below) {
    const denominator = DENOMINATORS.get(below[2]!.toLowerCase())!;
    const isFraction = value < denominator && (below[1] === '-' || isShare(text, through(below)));
    if (isFraction) return [cardinal, ...share(through(below), value, denominator)];
  }
  const half = matchAt(AND_A_HALF, text, end);
  if (half) return [cardinal, { ...through(half), value: value + 0.5, form: 'plain' }];
  const isDozens = value > 12 && /dozen$/i.test(text.slice(start, end));
  return isDozens ? [cardinal, { ...cardinal, value: value / 12, form: 'fragment' }] : [cardinal];
}

function fromHalf(text: string, span: Span): WordNumber[] {
  if (!isHalf(text, span)) return [];
  const whole = matchAt(HALF_OF, text, span.end);
  if (!whole) return share(span, 1, 2);
  const value = SCALES.get(whole[1]!.toLowerCase())! / 2;
  return [...share(span, 1, 2), { start: span.start, end: span.end + whole[0].length, value, form: 'plain' }];
}

function fromOrdinal(text: string, word: string, span: Span): WordNumber[] {
  const denominator = DENOMINATORS.get(word);
  const article = matchAt(ARTICLE_BEFORE, text, span.start)?.[1];
  if (denominator && article && isShare(text, { start: span.start - article.length, end: span.end })) {
    return share(span, 1, denominator);
  }
  return ORDINALS.has(word) ? [{ ...span, value: ORDINALS.get(word)!, form: 'rank' }] : [];
}

/** The numbers that begin with the word at `span`. */
function numbersAt(text: string, word: string, span: Span): WordNumber[] {
  if (hasOtherSense(word, text, span)) return [];
  if (MULTIPLES.has(word)) return [{ ...span, value: MULTIPLES.get(word)!, form: 'plain' }];
  if (word === 'half') return fromHalf(text, span);
  if (ORDINALS.has(word) || DENOMINATORS.has(word)) return fromOrdinal(text, word, span);
  // The "million" of "4 million" belongs to its digits.
  if (SCALES.has(word) && word !== 'dozen' && matchAt(AFTER_DIGITS, text, span.start)) return [];
  return fromCardinal(text, cardinalAt(text, word, span));
}

export function* numberWordsIn(text: string): Generator<WordNumber> {
  let readTo = 0;
  for (const { 0: written, index: start } of text.matchAll(ANY_WORD)) {
    if (start < readTo) continue;
    for (const number of numbersAt(text, written.toLowerCase(), { start, end: start + written.length })) {
      readTo = Math.max(readTo, number.end);
      yield number;
    }
  }
}
