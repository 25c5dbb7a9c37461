// The words of a text, punctuation aside.
import { unmapped } from '../../text/mapped-text';
import { plainText, UNSPACED_SCRIPT } from '../../text/phrases';

/** After a word or its punctuation, which leaves m² and 10³ alone. */
const FOOTNOTE = String.raw`(?=[⁰¹²³⁴-⁹<[])(?<=\p{L}{3}|[.,;:)])(?:[⁰¹²³⁴-⁹]{1,3}|<sup>\[?\d{1,3}\]?</sup>|(?:\[\^?\d{1,3}\](?!\()){1,9})`;
const LETTER = String.raw`(?:[a-zA-Z\d]+|(?![\0-\x7f${UNSPACED_SCRIPT}]|${FOOTNOTE})[\p{L}\p{N}\p{M}])`;
const JOINER = String.raw`(?:['’‘′´\u00ad\u200b\u2060]|&(?:#39|apos|rsquo);|(?<=\d)[.,](?=\d)|(?<=\p{L})\*{1,3}(?=\p{L}))`;
const MARKUP = String.raw`\]\([^()\s]{0,2000}\)|</?(?:b|i|u|em|strong|br|p|span|mark) ?/?>|&#?\w{2,8};`;
/** A currency, a per cent sign and a minus sign change what a number says, so they are compared like words. */
const SIGN = String.raw`[\p{Sc}%％]|(?<=^|[\s(])[-−–](?=\p{Sc}?\d)`;
const WORD = String.raw`(${LETTER}+(?:${JOINER}${LETTER}+)*|[${UNSPACED_SCRIPT}]\p{M}*|${SIGN})|${MARKUP}|${FOOTNOTE}`;
const WORDS = new RegExp(WORD, 'gu');

export function visitWords(text: string, visit: (word: string, start: number) => void): void {
  for (const { 1: word, index } of text.matchAll(WORDS)) {
    if (word) visit(word, index);
  }
}

/** One spelling for a word, whatever its case, typography, apostrophes and grouping of digits. */
export function spellingOf(word: string): string {
  const plain = /[^ -~]/.test(word) ? plainText(unmapped(word)).text : word.toLowerCase();
  return plain.replace(/['*]|&#?\w+;|,(?=\d{3}(?!\d))/g, '');
}

export function wordsOf(text: string): string[] {
  const words: string[] = [];
  visitWords(text, (word) => words.push(spellingOf(word)));
  return words;
}

const UNSPACED = new RegExp(`[${UNSPACED_SCRIPT}]`, 'gu');

/** As a reader counts: `q3-2024.md` is one word, and so are two characters of a script without spaces. */
export function countWords(text: string): number {
  const spaced = text
    .replace(UNSPACED, ' ')
    .split(/[\s—…]+|\.{3}/)
    .filter((word) => /[\p{L}\p{N}]/u.test(word));
  return spaced.length + Math.ceil((text.match(UNSPACED)?.length ?? 0) / 2);
}
