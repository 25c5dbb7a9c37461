// Compares text as a reader sees it.
import { rewrite, unmapped, type MappedText } from './mapped-text';
import { withoutEmphasis, withoutMarkup } from './markup';
import { matchAt, type Span } from './span';

const TYPOGRAPHY: [RegExp, string][] = [
  [/[‘’‚‛′ʼ´]/g, "'"],
  [/[“”„‟″«»]/g, '"'],
  [/[‐-―−]/g, '-'],
  [/[\u00ad\u200b\u2060\ufeff\ufe0f]/g, ''],
];
/** Ligatures, the ellipsis and full-width ASCII. NFKC on anything more would turn 576² into 5762. */
const COMPATIBLE = /[\ufb00-\ufb06…\uff01-\uff5e]/g;
/** Bounded, because normalising a run of marks takes quadratic time. */
const NOT_PLAIN = /[\u1100-\u11ff]{1,300}|\P{M}\p{M}{1,30}|[^\0-\x7f]/gu;
const LINE_END_HYPHEN = /(?<=\p{L})[-‐\u00ad][ \t]{0,8}\r?\n[ \t]{0,40}(?=\p{L})/gu;
const SPACE = /\s{2,}|[^\S ]/g;

function plainCharacter(character: string, keepCase: boolean): string {
  const expanded = character.replace(COMPATIBLE, (one) => one.normalize('NFKC'));
  const plain = TYPOGRAPHY.reduce((text, [pattern, replacement]) => text.replace(pattern, replacement), expanded);
  // By way of upper case, so that ß and ẞ meet SS and ς meets σ; İ loses the dot that this gives it.
  return (keepCase ? plain : plain.toLowerCase().toUpperCase().toLowerCase().replace('i\u0307', 'i')).normalize('NFC');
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

function variants(texts: MappedText[], keepCase: boolean): MappedText[] {
  const joined = (source: MappedText) => ['', '-'].map((hyphen) => rewrite(source, LINE_END_HYPHEN, () => hyphen));
  const sources = texts.flatMap((source) => [...joined(source), source]);
  return sources
    .filter((source, index) => sources.findIndex((other) => other.text === source.text) === index)
    .map((source) => plainText(source, keepCase));
}

/**
 * The ways to read a text: with its Markdown rendered or as it stands, and with a hyphen at a line's end
 * belonging to the word ("well-known") or not ("inter-national").
 */
export const readingsOf = (text: string, keepCase = false): MappedText[] =>
  variants([withoutMarkup(unmapped(text)), unmapped(text)], keepCase);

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
  let length = 0;
  for (let at = 0; at < text.length; at++) {
    length = advance(length, text[at]!);
    if (length === needle.length) yield at + 1 - length;
  }
}

/** Whether one of a reading's ascending offsets stands at `target` in the source. Few of them need to be mapped. */
function mapsTo({ toSource }: MappedText, offsets: number[], target: number): boolean {
  let low = 0;
  let high = offsets.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    const { start } = toSource({ start: offsets[middle]!, end: offsets[middle]! + 1 });
    if (start === target) return true;
    if (start < target) low = middle + 1;
    else high = middle;
  }
  return false;
}

/** The matches in the first reading that has any. One that a reading refused cannot come back by a later one. */
function search(readings: MappedText[], needle: string, fits: (reading: MappedText, match: Span) => boolean): Span[] {
  const refused = readings.map((): number[] => []);
  for (const [index, reading] of readings.entries()) {
    const { text, toSource } = reading;
    const spans: Span[] = [];
    let taken = 0;
    for (const start of occurrences(text, needle)) {
      const match = { start, end: start + needle.length };
      if (start < taken) continue;
      if (!fits(reading, match)) {
        refused[index]!.push(start);
        continue;
      }
      const span = toSource(match);
      const wasRefused = readings.slice(0, index).some((earlier, at) => mapsTo(earlier, refused[at]!, span.start));
      // The label of a link stands apart, although it is rendered with no space around it.
      if (wasRefused && !(text[start - 1] === '[' && text[match.end] === ']')) continue;
      taken = match.end;
      spans.push(span);
      if (spans.length === MAX_MATCHES) break;
    }
    if (spans.length) return spans;
  }
  return [];
}

/** Where `phrase` stands in a text's readings, as offsets into that text. */
export function findPhrase(readings: MappedText[], phrase: string, keepCase = false, fits?: Boundary): Span[] {
  // Only emphasis is markup in a phrase: "> 5" is no block quote.
  const needles = variants([withoutEmphasis(unmapped(phrase)), unmapped(phrase)], keepCase);
  for (const needle of needles.map(({ text }) => text.trim()).filter(Boolean)) {
    const spans = search(readings, needle, ({ text }, match) => !fits || fits(text, match));
    if (spans.length) return spans;
  }
  return [];
}

export const isBlank = (text: string): boolean => !/[^\s\p{Cf}\ufe0f]/u.test(text);

/** Scripts written without spaces have no word boundaries to find. */
export const UNSPACED_SCRIPT = String.raw`\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Thai}`;
const WORD = String.raw`(?:(?![${UNSPACED_SCRIPT}])[\p{L}\p{N}\p{M}_])`;
const INSIDE_WORD = new RegExp(
  String.raw`(?<=${WORD})${WORD}|(?<=\d)[.,]\d|(?<=\d[.,]|(?:^|[ (=])(?:-\p{Sc}?|\p{Sc}?[-.]))\d|(?<=(?:^|[ (=])-)\p{Sc}\d|(?<=\p{L}n)'t\b|(?<=\bnon-)${WORD}`,
  'uy',
);
/** A footnote's mark and a Korean particle follow a name with no space. */
const NAME_GOES_ON = new RegExp(String.raw`[-.]?(?![⁰¹²³⁴-⁹\p{Script=Hangul}])${WORD}`, 'uy');
const NAME_BEGAN = new RegExp(String.raw`(?<=${WORD}[-.]?|(?<!\.)\.)`, 'uy');

export const asWholeWord: Boundary = (text, { start, end }) =>
  !matchAt(INSIDE_WORD, text, start) && !matchAt(INSIDE_WORD, text, end);

/** `report.md` is not in `old-report.md`, `report.mdx` or `report.md.bak`. */
export const asWholeName: Boundary = (text, { start, end }) =>
  !matchAt(NAME_BEGAN, text, start) && !matchAt(NAME_GOES_ON, text, end);

/** Where `source`, which has these readings, holds a filename as a whole name. The name itself has no markup. */
export function findName(source: string, readings: MappedText[], name: string): Span[] {
  const needle = plainText(unmapped(name)).text.trim();
  if (!needle) return [];
  return search(readings, needle, ({ text, toSource }, { start, end }) => {
    // An em dash is compared as a hyphen, but joins nothing to a name.
    const isDash = (at: number) => text[at] === '-' && source[toSource({ start: at, end: at + 1 }).start] === '—';
    return (
      (isDash(start - 1) || !matchAt(NAME_BEGAN, text, start)) && (isDash(end) || !matchAt(NAME_GOES_ON, text, end))
    );
  });
}
