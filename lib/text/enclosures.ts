import type { Span } from './span';

const BRACE = /(\\[dtc]?frac|\\sqrt(?:\[\d{1,3}\])?|\\overline|\^) ?\{|\}( ?\{)?|\{|\\[{}\\]/g;

/** The outermost braces of LaTeX's fractions, roots, exponents and recurring digits, in order. */
export function enclosuresIn(text: string): Span[] {
  const found: Span[] = [];
  const open: { start: number; command?: string }[] = [];
  for (const { 0: mark, 1: command, 2: reopens, index } of text.matchAll(BRACE)) {
    if (mark.startsWith('}')) {
      const closed = open.pop();
      if (closed?.command) {
        while (found.length && found.at(-1)!.start > closed.start) found.pop();
        found.push({ start: closed.start, end: index + 1 });
      }
      if (reopens) open.push({ start: index + 1, command: closed?.command?.endsWith('frac') ? 'below' : undefined });
    } else if (command || mark === '{') open.push({ start: index, command });
  }
  return found;
}
