// "The 1970s", which any of its years supports.
import type { Passage } from '../passages';
import { foundAt, notFound, statedIn, type Claim, type Mention, type Outcome } from './mentions';
import type { StatedDates } from './stated-dates';

const IN_FULL = /(?<![\w$€£]|\d[.,])((?:1[1-9]|20)\d0)['’]?s\b/g;
const WORDS = 'twenties thirties forties fifties sixties seventies eighties nineties'.split(' ');
const SHORT = new RegExp(String.raw`\b(?:([2-9]0)['’]?s|${WORDS.join('|')})\b|\b(\d\d)(?:st|th)[ -]century`, 'gi');

/** Each with its first year. */
export function* decadesIn(text: string): Generator<Mention<number>> {
  for (const { 0: written, 1: year, index } of text.matchAll(IN_FULL)) {
    yield { start: index, end: index + written.length, readings: [Number(year)] };
  }
}

function* statedDecadesIn(text: string): Generator<Mention<number>> {
  yield* decadesIn(text);
  for (const { 0: written, 1: digits, 2: century, index } of text.matchAll(SHORT)) {
    const tens = digits ? Number(digits) : (WORDS.indexOf(written.toLowerCase()) + 2) * 10;
    const readings = century ? [(Number(century) - 1) * 100] : [1900 + tens, 2000 + tens];
    yield { start: index, end: index + written.length, readings };
  }
}

export function traceDecades(claims: Claim<number>[], passages: Passage[], dates: StatedDates): Outcome[] {
  if (!claims.length) return [];
  const decades = new Map(statedIn(passages, statedDecadesIn).map((one) => [one.value, one]));
  const stated = [...decades.values(), ...dates.years().values()];
  return claims.map((claim) => {
    const first = claim.readings[0]!;
    // The 1800s are a century as often as a decade.
    const length = first % 100 ? 10 : 100;
    const within = stated.find(({ value }) => value >= first && value < first + length);
    if (within) return foundAt(claim, within);
    const [nearest] = stated.toSorted((a, b) => Math.abs(a.value - first) - Math.abs(b.value - first));
    return notFound(claim, 'decade', nearest);
  });
}
