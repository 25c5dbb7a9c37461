const GAP = String.raw`(?:[ \u00a0\u2007\u2009\u202f]|\\[,;! ]|&(?:nbsp|thinsp);)`;
const SEPARATOR = String.raw`(?:,\\!|[.,'’_]|\{[.,]\}|\\\.)`;
const SPACED = String.raw`[1-9]\d{0,2}(?:${GAP}\d{3}(?!\d|,\d{3}))+(?:${SEPARATOR}\d+)*`;
const JOINED = String.raw`(?:(?<![\p{L}\d.)\]\ufffc])\.)?\d+(?:${SEPARATOR}\d+)*`;

/** A run of digits with whatever could be grouping or a decimal mark between them. */
export const NUMERAL = new RegExp(`${SPACED}|${JOINED}`, 'gu');

const GAPS = new RegExp(`${GAP}|['’_]`, 'g');

/** Each way of writing a number, as its whole part and its fraction. The first that fits decides. */
const NOTATIONS = [
  /^(0|[1-9]\d*|(?=\.))(?:\.(\d+))?$/,
  /^([1-9]\d{0,2}(?:,\d{3})+)(?:\.(\d+))?$/,
  /^([1-9]\d?(?:,\d\d)+,\d{3})(?:\.(\d+))?$/,
  /^([1-9]\d{0,2}(?: \d{3})+)(?:[.,](\d+))?$/,
  /^([1-9]\d{0,2}(?:\.\d{3})+)(?:,(\d+))?$/,
  /^(0|[1-9]\d*),(\d+)$/,
];

/** The numeral as plain digits, such as `1234.50`, or null when it is no one number (`1.2.3`, `007`). */
export function plainDigits(numeral: string): string | null {
  const written = numeral
    .replaceAll(',\\!', ',')
    .replace(GAPS, ' ')
    .replace(/[\\{}]/g, '');
  for (const notation of NOTATIONS) {
    const [, whole, fraction] = notation.exec(written) ?? [];
    if (whole !== undefined) return (whole.replace(/\D/g, '') || '0') + (fraction ? `.${fraction}` : '');
  }
  return null;
}

/** Whether a numeral that is no one number is a list with no spaces, like `12,15,18`. */
export const isCommaList = (numeral: string): boolean =>
  /^[\d.]+(?:,[\d.]+)+$/.test(numeral) && !/(?:^|,)\d{1,3},\d{3}(?!\d)/.test(numeral);

const ZEROS = [0xff10, 0x0660, 0x06f0, 0x0966]; // full-width, Arabic, Persian, Devanagari
const OTHER_DIGIT = /[０-９٠-٩۰-۹०-९]/g;
// Between ASCII digits a full-width comma is Chinese or Japanese punctuation, not grouping.
const OTHER_SEPARATOR = /(?<=[０-９])，(?=[０-９])|(?<=[\d０-９])．(?=[\d０-９])|[٫٬％]/g;
const SEPARATORS: Record<string, string> = { '，': ',', '．': '.', '٫': '.', '٬': ',', '％': '%' };

/** Rewrites other scripts' digits and their separators as ASCII. Every offset stays where it was. */
export function asciiDigits(text: string): string {
  return text
    .replace(OTHER_SEPARATOR, (separator) => SEPARATORS[separator]!)
    .replace(OTHER_DIGIT, (digit) => {
      const code = digit.charCodeAt(0);
      return String(code - ZEROS.find((zero) => code >= zero && code <= zero + 9)!);
    });
}
