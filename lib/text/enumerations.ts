// Numbering that is not Markdown's: "(1) … (2)", "Finding 1:", a table's row numbers.
import type { Span } from './span';

/** Each ends on its number. What stands before that tells one enumeration from another. */
const STYLES = [
  String.raw`^ {0,3}\| {0,20}\*{0,2}\d{1,4}(?=\.?\*{0,2} {0,20}\|)`,
  String.raw`^[ #*_-]{0,10}(?:\p{L}{2,20} ){1,2}\d\d?(?=[*_]{0,3}[:：])`,
  String.raw`^[ #*_]{0,10}\d\d?(?=、|[.．][*_]{0,3}\p{L}| [-–—] [*_]{0,3}\p{L}{2})`,
  String.raw`(?<=[:;,.] |\b(?:and|or) )\(?\d\d?(?=\) [*_]{0,3}\p{L})`,
  String.raw`(?<=^[ #*_]{0,10}|[：；。])（\d\d?(?=）)`,
].map((source) => new RegExp(source, 'gmu'));

/** The numbers that count up from 1 in one style. A 1 that no 2 follows may be an amount. */
export function enumerationsIn(text: string): Span[] {
  return STYLES.flatMap((style) => {
    const runs: Span[][] = [];
    const latest = new Map<string, Span[]>();
    for (const { 0: written, index } of text.matchAll(style)) {
      const digits = /\d+$/.exec(written)![0];
      const lead = written.replace(/[\d\s*]/g, '');
      if (digits === '1') {
        runs.push([]);
        latest.set(lead, runs.at(-1)!);
      }
      const run = latest.get(lead);
      const end = index + written.length;
      if (run?.length === Number(digits) - 1) run.push({ start: end - digits.length, end });
    }
    return runs.filter((run) => run.length > 1).flat();
  }).sort((a, b) => a.start - b.start);
}
