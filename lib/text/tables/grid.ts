// Cells by row and column, before anything is known of what they mean.
import type { Span } from '../span';

export interface GridCell extends Span {
  column: number;
  text: string;
}

export interface Grid {
  /** Only the cells that hold something, from left to right. */
  rows: GridCell[][];
  /**
   * A `printed` table may have several rows of headers, and start again. `records` have theirs near the top, and
   * `fields`, which are JSON's, in the first row.
   */
  style: 'printed' | 'records' | 'fields';
}

/** The cell between two offsets, without the space, quotes and emphasis around it. Null if it is empty. */
export function cellBetween(source: string, start: number, end: number, column: number): GridCell | null {
  const written = source.slice(start, end).trim();
  const text = /["*_`]/.test(written) ? written.replace(/^["*_`]{1,4}|["*_`]{1,4}$/g, '').trim() : written;
  return text ? { start, end, column, text } : null;
}

const SIGNS = String.raw`[-−–+±~≈<>▲▼(\s]{0,3}`;
const CURRENCY = String.raw`(?:[A-Z]{0,3}\\?\p{Sc}|[A-Z]{3} )`;
const UNIT = String.raw`[\s)]{0,3}(?:[%\p{Sc}]|°?\p{L}[\p{L}./²³]{0,11}(?: \p{L}{1,8})?)?`;
const FOOTNOTE = String.raw`(?:[\s)*†‡⁰¹²³⁴-⁹]|\([a-z\d]\)){0,6}`;
/** As in "276 (25.3%)" or "3.6 (2.8 to 4.6)". */
const DETAIL = String.raw`(?: ?[([][^()[\]]{0,24}\d[^()[\]]{0,8}[)\]](?: \d+ \p{L}+)?)?`;
const AMOUNT = new RegExp(
  String.raw`^(?:(?:[Uu]p|[Dd]own) )?${SIGNS}${CURRENCY}?${SIGNS}\.?\d(?:[\d.,'’]|[ \u00a0\u202f](?=\d{3})){0,30}${UNIT}${FOOTNOTE}${DETAIL}$`,
  'u',
);
const YEAR_FIRST = /^(?:19|20)\d\d(?![\d%]|[.,]\d)/;
const PERIOD =
  /^\d\d?(?:(?:st|nd|rd|th)\b|[QH]|\.\d\d?\.\d| (?:(?:months|weeks) end|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\b))|^[$€£]?['’]?000/i;

export const isYear = (text: string): boolean => YEAR_FIRST.test(text);

/** One number with its signs and its unit, as in `$(1,250)` or `12.8 %`. It may be a year. */
export const isNumber = (text: string): boolean =>
  /^\d+$/.test(text) || (text.length < 60 && AMOUNT.test(text) && !PERIOD.test(text));

export const isAmount = (text: string): boolean => isNumber(text) && !isYear(text);

/** What a table prints where there is no figure. */
export const isPlaceholder = (text: string): boolean => /^[$€£]?\s*(?:[-–—−*]+|n\/?[am]\.?|null)\s*%?$/i.test(text);
