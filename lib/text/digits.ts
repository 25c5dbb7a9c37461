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
