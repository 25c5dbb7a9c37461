// Numbers that English writes in words: "twenty-five", "two million", "half", "a dozen".
import { SCALE_WORDS } from '../../text/magnitude';
import { matchAt, type Span } from '../../text/span';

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
const ORDINALS = new Map([
  ...numbered('first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth', 1),
  ['half', 2],
  ['quarter', 4],
]);
const MULTIPLES = new Map([
  ...numbered('twice thrice', 2),
  ...numbered('double triple quadruple', 2),
  ['pair', 2],
  ['couple', 2],
]);

const anyOf = (...maps: Map<string, number>[]) => `(?:${maps.flatMap((map) => [...map.keys()]).join('|')})`;
const ANY_WORD = new RegExp(String.raw`\b(${anyOf(CARDINALS, SCALES, ORDINALS, MULTIPLES)})[sd]?\b`, 'gi');
const NEXT_WORD = new RegExp(String.raw`(?:[ -]| and )(${anyOf(CARDINALS, SCALES)})\b`, 'iy');
const DENOMINATOR = new RegExp(String.raw`[ -](?!first|second)(${anyOf(ORDINALS)})s?\b`, 'iy');
const AND_A_HALF = / and a half\b/iy;
const HALF_OF = /(?: an?)?[ -](dozen|million|billion)\b/iy;
const AFTER_DIGITS = /(?<=\d[\s*_-]{0,4})/y;
const AFTER_ARTICLE = /(?<=\ban? )/iy;
const AFTER_ORDER = /(?<=(?:first|second|1st|2nd|last)[ -])/iy;

export interface WordNumber extends Span {
  value: number;
  /** It ranks or divides, as "third" does, and is no amount. */
  isPart?: boolean;
}

function cardinalAt(text: string, first: string, start: number): WordNumber {
  let [total, group, end] = [0, CARDINALS.get(first) ?? SCALES.get(first)!, start + first.length];
  for (let next, words = 1; words < 16 && (next = matchAt(NEXT_WORD, text, end)); words++) {
    const word = next[1]!.toLowerCase();
    const [scale, small] = [SCALES.get(word), CARDINALS.get(word)!];
    const followsScale = group % 100 === 0 && total + group > 0;
    if (next[0].includes(' and ') && (scale || !followsScale)) break;
    if (scale && scale >= 1000) [total, group] = [total + group * scale, 0];
    else if (scale) group *= scale;
    else if (followsScale || (small < 10 && group % 10 === 0 && group % 100 >= 20)) group += small;
    else break;
    end += next[0].length;
  }
  return { start, end, value: total + group };
}

export function* numberWordsIn(text: string): Generator<WordNumber> {
  let readTo = 0;
  for (const { 0: written, 1: stem, index: start } of text.matchAll(ANY_WORD)) {
    if (start < readTo) continue;
    const word = stem!.toLowerCase();
    const span = { start, end: start + written.length };
    const ordinal = ORDINALS.get(word);
    if (MULTIPLES.has(word)) yield { ...span, value: MULTIPLES.get(word)! };
    else if (ordinal) {
      yield { ...span, value: ordinal, isPart: true };
      const isShare =
        word === 'half' ? !matchAt(AFTER_ORDER, text, start) : ordinal > 2 && matchAt(AFTER_ARTICLE, text, start);
      if (isShare) yield { ...span, value: 1 / ordinal };
      const whole = word === 'half' && matchAt(HALF_OF, text, span.end);
      if (whole)
        yield { start, end: (readTo = span.end + whole[0].length), value: SCALES.get(whole[1]!.toLowerCase())! / 2 };
    } else if (word === 'dozen' || (written === stem && !(SCALES.has(word) && matchAt(AFTER_DIGITS, text, start)))) {
      const cardinal = cardinalAt(text, word, start);
      const { value, end } = cardinal;
      readTo = end;
      yield cardinal;
      if (value > 12 && /dozen$/i.test(text.slice(start, end))) yield { ...cardinal, value: value / 12, isPart: true };
      const [below, half] = [matchAt(DENOMINATOR, text, end), matchAt(AND_A_HALF, text, end)];
      const parts = below ? ORDINALS.get(below[1]!.toLowerCase())! : 0;
      if (value < parts) yield { start, end: end + below![0].length, value: value / parts };
      if (half) yield { start, end: end + half[0].length, value: value + 0.5 };
    }
  }
}
