// Compares text as a reader sees it.
import { rewrite, unmapped, type MappedText } from './mapped-text';
import { withoutMarkup } from './markup';
import { matchAt, type Span } from './span';

const TYPOGRAPHY: [RegExp, string][] = [
  [/[‘’‚‛′ʼ´]/g, "'"],
  [/[“”„‟″«»]/g, '"'],
  [/[‐-―−]/g, '-'],
  [/[\u00ad\u200b\u2060\ufeff\ufe0f]/g, ''],
];
/** Ligatures, the ellipsis and full-width ASCII. NFKC on anything more would turn 576² into 5762. */
const COMPATIBLE = /[\ufb00-\ufb06…\uff01-\uff5e]/g;
const NOT_PLAIN = /[\u1100-\u11ff]+|\P{M}\p{M}+|[^\0-\x7f]/gu;
const LINE_END_HYPHEN = /(?<=\p{L})[-‐\u00ad][ \t]{0,8}\r?\n[ \t]{0,40}(?=\p{L})/gu;
const SPACE = /\s{2,}|[^\S ]/g;

function plainCharacter(character: string, keepCase: boolean): string {
  const expanded = character.replace(COMPATIBLE, (one) => one.normalize('NFKC'));
  const plain = TYPOGRAPHY.reduce((text, [pattern, replacement]) => text.replace(pattern, replacement), expanded);
  // By way of upper case, so that ß meets SS and ς meets σ; İ loses the dot that this gives it.
  return (keepCase ? plain : plain.toUpperCase().toLowerCase().replace('i\u0307', 'i')).normalize('NFC');
}

/** One spelling for case, typography, composition and white space. */
export function plainText(source: MappedText, keepCase = false): MappedText {
  const known = new Map<string, string>();
  const { text, toSource } = rewrite(source, NOT_PLAIN, ([character]) => {
    if (!known.has(character)) known.set(character, plainCharacter(character, keepCase));
    return known.get(character)!;
  });
  const cased = keepCase ? text : text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
  return rewrite({ text: cased, toSource }, SPACE, () => ' ');
}

/**
 * The ways to read a text: with its Markdown rendered or as it stands, and with a hyphen at a line's end
 * belonging to the word ("well-known") or not ("inter-national").
 */
export function readingsOf(text: string, keepCase = false): MappedText[] {
  const literal = unmapped(text);
  const rendered = withoutMarkup(literal);
  const joined = (source: MappedText) => ['', '-'].map((hyphen) => rewrite(source, LINE_END_HYPHEN, () => hyphen));
  const sources = [rendered, literal].flatMap((source) => [...joined(source), source]);
  return sources
    .filter((source, index) => sources.findIndex((other) => other.text === source.text) === index)
    .map((source) => plainText(source, keepCase));
}

/** Decides from a match's surroundings, in the plain text, whether it counts. */
export type Boundary = (text: string, match: Span) => boolean;

const MAX_MATCHES = 50;

/** Every offset of `needle`, overlaps included, by Knuth-Morris-Pratt: repetitive text costs no more than other text. */
function* occurrences(text: string, needle: string): Generator<number> {
  const fallback = new Int32Array(needle.length);
  const advance = (length: number, character: string) => {
    while (length > 0 && needle[length] !== character) length = fallback[length - 1]!;
    return needle[length] === character ? length + 1 : 0;
  };
  for (let at = 1; at < needle.length; at++) fallback[at] = advance(fallback[at - 1]!, needle[at]!);
  for (let at = 0, length = 0; at < text.length; at++) {
    length = advance(length, text[at]!);
    if (length === needle.length) yield at + 1 - length;
  }
}

/** Where `phrase` stands in a text's readings, as offsets into that text. */
export function findPhrase(readings: MappedText[], phrase: string, keepCase = false, fits?: Boundary): Span[] {
  const needles = readingsOf(phrase, keepCase).map(({ text }) => text.trim());
  for (const needle of needles.filter(Boolean)) {
    for (const { text, toSource } of readings) {
      const spans: Span[] = [];
      let taken = 0;
      for (const start of occurrences(text, needle)) {
        const match = { start, end: start + needle.length };
        if (start < taken || (fits && !fits(text, match))) continue;
        taken = match.end;
        if (spans.push(toSource(match)) === MAX_MATCHES) break;
      }
      if (spans.length) return spans;
    }
  }
  return [];
}

export const isBlank = (text: string): boolean => !/[^\s\p{Cf}\ufe0f]/u.test(text);

/** Scripts written without spaces have no word boundaries to find. */
export const UNSPACED_SCRIPT = String.raw`\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Thai}`;
const WORD = String.raw`(?:(?![${UNSPACED_SCRIPT}])[\p{L}\p{N}\p{M}_])`;
const INSIDE_WORD = new RegExp(
  String.raw`(?<=${WORD})${WORD}|(?<=\d)[.,]\d|(?<=\d[.,])\d|(?<=\p{L}n)'t\b|(?<=\bnon-)${WORD}`,
  'uy',
);
const NAME_GOES_ON = new RegExp(String.raw`[-.]?${WORD}`, 'uy');
const NAME_BEGAN = new RegExp(String.raw`(?<=${WORD}[-.]?|(?<!\.)\.)`, 'uy');

export const asWholeWord: Boundary = (text, { start, end }) =>
  !matchAt(INSIDE_WORD, text, start) && !matchAt(INSIDE_WORD, text, end);

/** `report.md` is not in `old-report.md`, `report.mdx` or `report.md.bak`. */
export const asWholeName: Boundary = (text, { start, end }) =>
  !matchAt(NAME_BEGAN, text, start) && !matchAt(NAME_GOES_ON, text, end);
