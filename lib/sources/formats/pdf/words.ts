// Glyphs into words. Distances are in ems, which are multiples of the font's size.
import { asCell } from '../extracted';
import type { Glyph } from './drawing';
import { UNKNOWN_CHARACTER } from './legibility';

export interface Word {
  /** Its glyphs' texts, from left to right. */
  letters: string[];
  left: number;
  right: number;
  y: number;
  /** The baseline of its line, which a superscript stands above. */
  baseline: number;
  size: number;
  /** Its place in the order of drawing. */
  order: number;
  /** Whether a space is drawn before it, or just a gap left in the same stroke, or neither. */
  follows: 'space' | 'gap' | 'nothing';
}

/** A narrower gap is kerning. */
export const WORD_GAP = 0.12;

const isSpace = ({ text }: Glyph) => /^[\p{Zs}\t\n\r]+$/u.test(text);
const gapBetween = (one: Glyph, next: Glyph) => (next.x - one.x - one.width) / Math.max(one.size, next.size);
const isLevel = (one: Glyph, next: Glyph) => Math.abs(next.y - one.y) < one.size * 0.12;

/** Cuts a list before each item for which `isCut` holds. */
export function cutWhere<T>(items: T[], isCut: (previous: T, item: T) => boolean): T[][] {
  const groups: T[][] = [];
  items.forEach((item, at) => {
    if (at === 0 || isCut(items[at - 1]!, item)) groups.push([]);
    groups.at(-1)!.push(item);
  });
  return groups;
}

/** Bold type and shadows are often the same text drawn again, a hair to the side. */
function withoutOverprints(glyphs: Glyph[]): Glyph[] {
  const kept = new Map<number, Glyph[]>();
  // Squares of 8 points, numbered row by row.
  const squareAt = (x: number, y: number) => (y >> 3) * 4096 + (x >> 3);
  return glyphs.filter((glyph) => {
    const { text, x, y, width, size } = glyph;
    const dx = Math.min(width * 0.45, size * 0.2, 4);
    const dy = Math.min(size * 0.15, 4);
    const isSame = (other: Glyph) => other.text === text && Math.abs(other.x - x) <= dx && Math.abs(other.y - y) <= dy;
    const near = [
      squareAt(x - dx, y - dy),
      squareAt(x + dx, y - dy),
      squareAt(x - dx, y + dy),
      squareAt(x + dx, y + dy),
    ];
    if (near.some((square) => kept.get(square)?.some(isSame))) return false;
    const square = squareAt(x, y);
    if (!kept.has(square)) kept.set(square, []);
    kept.get(square)!.push(glyph);
    return true;
  });
}

/** The gap between all letters of letter-spaced text. Single digits that stand well apart are a row of cells instead. */
function trackingOf(run: Glyph[]): number {
  const pairs = run.slice(1).map((next, at) => ({ one: run[at]!, next }));
  const inked = pairs.filter(({ one, next }) => !isSpace(one) && !isSpace(next));
  const gaps = inked.map(({ one, next }) => gapBetween(one, next)).sort((a, b) => a - b);
  if (gaps.length < 2 || gaps[Math.floor(gaps.length / 5)]! < WORD_GAP / 2) return 0;
  const usual = gaps[Math.floor((gaps.length - 1) / 2)]!;
  const isText = inked.some(({ one, next }) => /^\p{L}{2}/u.test(one.text + next.text));
  return usual < (isText ? 0.7 : 0.27) ? usual : 0;
}

const LIGATURE_OR_VARIANT = /[\u2f00-\u2fdf\ufb00-\ufdff\ufe70-\ufefc]/g;
/** Word's bullets, in the Symbol and Wingdings fonts. */
const BULLET = /[\uf0a7\uf0b7\uf0d8]/;

/** One that is drawn is seen, and some programs draw every minus as one. */
const SOFT_HYPHEN = '\u00ad';

function lettersOf({ text }: Glyph): string {
  if (text.length === 1 && text > ' ' && text <= '~') return text;
  if (text === SOFT_HYPHEN) return '-';
  if (BULLET.test(text)) return '•';
  if (UNKNOWN_CHARACTER.test(text)) return '\ufffd';
  return asCell(text.replace(LIGATURE_OR_VARIANT, (character) => character.normalize('NFKC')));
}

/** A letter-spaced glyph owns the gap after it. */
function withTracking(run: Glyph[]): Glyph[] {
  const tracking = trackingOf(run);
  return tracking ? run.map((glyph) => ({ ...glyph, width: glyph.width + tracking * glyph.size })) : run;
}

/** An accent is drawn back over its letter, so a word goes on unless the pen goes back further than that. */
const leavesRun = (one: Glyph, next: Glyph) =>
  !isLevel(one, next) || next.x < one.x - one.size * 0.3 || gapBetween(one, next) > 0.8;

/** Smaller than its neighbour and a little off its line, as a footnote's mark is, or just askew, as in a scan. */
function sharesLine(word: Word, neighbour: Word): boolean {
  const gap = Math.max(word.left - neighbour.right, neighbour.left - word.right) / neighbour.size;
  const rise = (neighbour.y - word.y) / neighbour.size;
  if (gap < -0.5 || gap > 1) return false;
  return word.size < neighbour.size * 0.85 ? rise > -0.35 && rise < 0.7 : Math.abs(rise) < 0.3;
}

function settleBaselines(words: Word[]) {
  words.forEach((word, at) => {
    const before = words[at - 1];
    const after = words[at + 1];
    if (before && sharesLine(word, before) && word.size * 0.85 < before.size) word.baseline = before.baseline;
    else if (after && sharesLine(word, after) && word.size < after.size * 0.85) word.baseline = after.y;
  });
}

/** The glyphs are written from left to right. The words keep the order of drawing. */
export function wordsOf(drawn: Glyph[]): Word[] {
  const visible = withoutOverprints(drawn.filter(({ text }) => !/^\p{Cf}*$/u.test(text) || text === SOFT_HYPHEN));
  const glyphs = cutWhere(visible, leavesRun).flatMap(withTracking);
  const words: Word[] = [];
  glyphs.forEach((glyph, at) => {
    if (isSpace(glyph)) return;
    const { x, y, width, size, stroke } = glyph;
    const before = glyphs[at - 1];
    const word = words.at(-1);
    const letters = lettersOf(glyph);
    const isAdjacent = before && !isSpace(before) && !leavesRun(before, glyph);
    if (word && isAdjacent && x - word.right < size * WORD_GAP) {
      word.letters.push(letters);
      word.right = Math.max(word.right, x + width);
      return;
    }
    const inStroke = before?.stroke === stroke ? 'gap' : 'nothing';
    const follows = before && isSpace(before) && Math.abs(before.y - y) < size * 0.7 ? 'space' : inStroke;
    words.push({ letters: [letters], left: x, right: x + width, y, baseline: y, size, order: words.length, follows });
  });
  settleBaselines(words);
  return words;
}
