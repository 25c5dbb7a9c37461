// Pages that have some text, but not the text that a person sees on them.
import type { Drawing, Glyph } from './drawing';

/** What a glyph becomes when its font does not say which character it is. */
export const UNKNOWN_CHARACTER = /[^\P{Cc}\t\n\r]|[\p{Co}\p{Cn}\p{Cs}\ufffd]/u;

/** Some fonts number their glyphs from "!" on, in the order of first use, so that text comes out as `!"#$"%&`. */
function isNumberedByUse(texts: string[]): boolean {
  const marks = texts.filter((text) => /^[!"#&']$/.test(text));
  return new Set(marks).size >= 4 && marks.length > texts.length * 0.15;
}

/** One bad character in ten condemns a font: its other glyphs are wrong letters, as in "7KH" for "The". */
const isJunkFont = (texts: string[]) =>
  texts.filter((text) => UNKNOWN_CHARACTER.test(text)).length > texts.length * 0.1 || isNumberedByUse(texts);

/** Bullets and formulas often have such fonts, so a page is junk only if much of it is set in them. */
export function isJunk(glyphs: Glyph[]): boolean {
  const fonts = new Map<string, string[]>();
  for (const { font, text } of glyphs) {
    if (!fonts.has(font)) fonts.set(font, []);
    fonts.get(font)!.push(text);
  }
  return [...fonts.values()].filter(isJunkFont).flat().length > glyphs.length * 0.3;
}

/** The share of the page, on each side, in which numbers and filing marks are stamped. */
const MARGIN = 0.1;
/** A stamp across the page, such as "CONFIDENTIAL COPY", has fewer characters. */
const LONGEST_STAMP = 25;

/** A picture fills much of the page, and there is no text but stamps. Text recognition leaves invisible text. */
export function isScan({ glyphs, width, height, pictureArea }: Drawing): boolean {
  if (pictureArea < width * height * 0.4) return false;
  const isInside = (at: number, extent: number) => at > extent * MARGIN && at < extent * (1 - MARGIN);
  const printed = glyphs.filter(({ text }) => text.trim());
  if (printed.some(({ isInvisible }) => isInvisible)) return false;
  return printed.filter(({ x, y }) => isInside(x, width) && isInside(y, height)).length <= LONGEST_STAMP;
}
