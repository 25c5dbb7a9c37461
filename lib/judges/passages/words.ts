// The words by which a claim and a passage are matched.
import { stemmer } from 'stemmer';

const COMMON = new Set(
  `a an the and or but nor so yet if then than that this these those there here it its they them their he him his she her we
  us our you your i me my who whom whose which what when where why how of in on at to for from by with as into onto about over
  under after before between during through while since until up down out off is are was were be been being am has have had
  having do does did will would can could may might shall should must not no also both each all any some such other others
  another more most many much very too only just well s t re ve d ll`.split(/\s+/),
);

/** `outdoorSeating` and `outdoor_seating` as words. */
export const spelledOut = (name: string): string =>
  name
    .replace(/(?<=\p{Ll}{2})(?=\p{Lu})|_/gu, ' ')
    .toLowerCase()
    .trim();

/** Scripts with no spaces are matched by their characters. */
const WORD = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}]|\p{L}+|\d+(?:[.,]\d+)*/gu;

export function wordsOf(text: string): string[] {
  const plain = text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();
  return (plain.match(WORD) ?? []).filter((word) => !COMMON.has(word));
}

export const stemOf = (word: string): string => (/^\d/.test(word) ? word.replace(/,|\.0+$/g, '') : stemmer(word));

export const stemsOf = (text: string): string[] => wordsOf(text).map(stemOf);
