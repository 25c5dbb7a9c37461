// Text is cut into words here, and not by a database, so that both find the same tasks.
import { unmapped } from '../../text/mapped-text';
import { plainText } from '../../text/phrases';

/** Latin, Greek and Cyrillic accents, and the vowel points of Hebrew and Arabic. Other scripts' marks are letters. */
const ACCENTS = /[\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u0640\u064b-\u065f\u0670]/g;
/** Letters that Unicode does not take apart. */
const PLAIN_LETTERS: Record<string, string> = { æ: 'ae', œ: 'oe', ø: 'o', ł: 'l', đ: 'd', ð: 'd', ħ: 'h', þ: 'th' };
/** Bounded, because normalising a run of marks takes quadratic time. */
const NOT_ASCII = /[^\0-\x7f]{1,100}/gu;

const UNSPACED_SCRIPTS = ['Han', 'Hiragana', 'Katakana', 'Hangul', 'Thai', 'Lao', 'Khmer', 'Myanmar'];
const UNSPACED = `[${UNSPACED_SCRIPTS.map((script) => `\\p{scx=${script}}`).join('')}]`;
const LETTER = '[\\p{L}\\p{N}\\p{M}]';
const ID = '(?<id>[\\da-f]{8}(?:-[\\da-f]{4}){3}-[\\da-f]{12})';
/** Punctuation and Markdown's own marks only part words. */
const SYMBOL = '(?<symbol>(?![`|>~])[\\p{S}%_\\\\#&@])';
/** Where a script does not put spaces between its words, each character is one. */
const WORD = new RegExp(`${ID}|${SYMBOL}|(?:(?!${UNSPACED})${LETTER}){1,200}|${LETTER}`, 'gu');

const withoutAccents = (text: string) =>
  text
    .normalize('NFD')
    .replace(ACCENTS, '')
    .replace(/[æœøłđðħþ]/g, (letter) => PLAIN_LETTERS[letter]!)
    .normalize('NFC');

/** A full-width symbol means nothing to LIKE, or to either index's query language. */
const fullWidth = (symbol: string) => (symbol < '\x7f' ? String.fromCharCode(symbol.charCodeAt(0) + 0xfee0) : symbol);

function wordOf({ 0: word, groups }: RegExpExecArray): string {
  // No other word goes on after a symbol, so no piece of an id is the beginning of this one.
  if (groups!.id) return `＃${word.replaceAll('-', '')}`;
  return groups!.symbol ? fullWidth(word) : word;
}

const plain = (text: string) => plainText(unmapped(text.toWellFormed())).text.replace(NOT_ASCII, withoutAccents);

const wordsIn = (plainText: string) => Array.from(plainText.matchAll(WORD), wordOf);

/** A text's words, with a space before and after each. */
export const searchable = (text: string): string => ` ${wordsIn(plain(text)).join(' ')} `;

/** Words that a task must hold in this order. */
export interface Term {
  words: string[];
  /** The last word may be the beginning of a longer one. */
  isOpen: boolean;
}

/** A quotation mark that is not closed yet holds to the end, so that a search can be typed. */
export function termsOf(query: string): Term[] {
  return [...plain(query).matchAll(/"([^"]*)("?)|[^\s"]+/g)].flatMap(([whole, , closingMark]) => {
    const words = wordsIn(whole);
    const last = words.at(-1);
    if (!last) return [];
    return { words, isOpen: !closingMark && last.length > 1 && /\p{L}/u.test(last) };
  });
}
