// What can follow a numeral and change its size: an exponent, or a scale such as "million".
import { matchAt } from './span';

export interface Magnitude {
  /** The power of ten. */
  power: number;
  end: number;
}

const SUPERSCRIPTS = '⁰¹²³⁴⁵⁶⁷⁸⁹';
const EXPONENT =
  /[eE]([-+−]?\d{1,4})(?![\w]|\.\d)|(?:[ \u00a0\u2009\u202f]|\\[,;]){0,3}(?:[×x*·]|\\times|\\cdot)(?:[ \u00a0\u2009\u202f]|\\[,;]){0,3}10(?:(?:\^|\*\*)(?:([-+−]?\d{1,4})(?!\.?\d)|[{(]([-+−]?\d{1,4})[})])|(⁻?[⁰¹²³⁴-⁹]{1,4}))/y;

export function exponentAt(text: string, offset: number): Magnitude | null {
  const match = matchAt(EXPONENT, text, offset);
  if (!match) return null;
  const written = (match[1] ?? match[2] ?? match[3] ?? match[4]!)
    .replace(/[−⁻]/, '-')
    .replace(/[⁰¹²³⁴-⁹]/g, (digit) => String(SUPERSCRIPTS.indexOf(digit)));
  return { power: Number(written), end: offset + match[0].length };
}

export const SCALE_WORDS: Record<string, number> = {
  hundred: 2, thousand: 3, lakh: 5, million: 6, crore: 7, billion: 9, trillion: 12, quadrillion: 15,
  mn: 6, mln: 6, mio: 6, millionen: 6, bn: 9, bln: 9, mrd: 9, milliarden: 9, tn: 12,
  milliard: 9, milliarde: 9, millón: 6, millones: 6, milione: 6, milioni: 6, miliardi: 9, milhão: 6, milhões: 6,
  trn: 12, tsd: 3, tausend: 3, billionen: 12, 'md€': 9, 'mds€': 9, 'mil millones': 9, bilhão: 9, bilhões: 9,
  miljoen: 6, miljoner: 6, miljard: 9, miljarder: 9, тыс: 3, млн: 6, млрд: 9, teur: 3, keur: 3, meur: 6, musd: 6,
}; // prettier-ignore
const SCALE_LETTERS: Record<string, number> = {
  k: 3, K: 3, M: 6, MM: 6, B: 9, T: 12, m: 6, b: 9, 百: 2, 千: 3, 万: 4, 萬: 4, 亿: 8, 億: 8,
}; // prettier-ignore

const SCALE_WORD = new RegExp(
  String.raw`[*_$}+]{0,3}(?:[ \u00a0\u2009\u202f]{1,3}|[-‑~]|&nbsp;|\\[,; ]|\r?\n)?(?:[*_]{1,3}|\\(?:text|mathrm)\{ ?)?(${Object.keys(SCALE_WORDS).join('|')})s?(?![\p{L}\d])`,
  'iuy',
);
const SCALE_LETTER =
  /(?:\*\*|(?:\\,)?\\text\{ ?(?=[MB]\}))?([kKMBTmb]|MM)(?![\p{L}\d]|[/^]\w)|[ \u00a0\u202f]([kKMBm]|MM)(?![\p{L}\d&]|[-/^.]\w)/uy;
/** Multiplied together, as in 千万. In 千克 (kilogram) and 百分点 (percentage point) they belong to the unit. */
const SCALE_CHARACTERS = / ?(?!千[克米瓦卡]|百分)([百千]?[万萬]?[亿億]?)/y;
const CURRENCY_BEFORE = /(?<=(?:\p{Sc}|\b[A-Z]{3}) ?)/uy;
const CURRENCY_AFTER = / ?(?:\p{Sc}|(?:USD|EUR|GBP)\b)/uy;

export interface Scale extends Magnitude {
  /** `4.2m` with no currency may as well be metres, and `300 K` kelvins. */
  doubtful: boolean;
}

const powerOf = (word: RegExpExecArray | null) => SCALE_WORDS[word?.[1]!.toLowerCase() ?? ''] ?? 0;

/** The scale written after the numeral that spans `start` to `end`. "2 hundred thousand" has two words. */
export function scaleAfter(text: string, start: number, end: number): Scale | null {
  const word = matchAt(SCALE_WORD, text, end);
  if (word) {
    const next = matchAt(SCALE_WORD, text, end + word[0].length);
    return {
      power: powerOf(word) + powerOf(next),
      end: end + word[0].length + (next?.[0].length ?? 0),
      doubtful: false,
    };
  }
  const { 0: written, 1: characters } = matchAt(SCALE_CHARACTERS, text, end) ?? ['', ''];
  if (characters) {
    const power = [...characters].reduce((sum, character) => sum + SCALE_LETTERS[character]!, 0);
    return { power, end: end + written.length, doubtful: false };
  }
  const match = matchAt(SCALE_LETTER, text, end);
  if (!match) return null;
  const letter = match[1] ?? match[2]!;
  const after = end + match[0].length;
  const isMoney = matchAt(CURRENCY_BEFORE, text, start) ?? matchAt(CURRENCY_AFTER, text, after);
  return { power: SCALE_LETTERS[letter]!, end: after, doubtful: /[mb]|\sK/.test(match[0]) && !isMoney };
}
