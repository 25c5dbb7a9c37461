import type { Span } from '@/lib/text/span';

const BLOCK_CHARACTERS = 2000;
const FENCE = /^ {0,3}(`{3,}(?!`)(?=[^`]*$)|~{3,})/;

/**
 * Cuts a text between paragraphs into blocks that parse alike alone. While an answer streams only its last block
 * changes, so only that is parsed again.
 */
export function splitBlocks(text: string): Span[] {
  const blocks: Span[] = [];
  let [start, afterBlank] = [0, false];
  let fence: string | null = null;
  for (const { 0: line, index } of text.matchAll(/[^\n]*\n|[^\n]+/g)) {
    if (!fence && afterBlank && /^\S/.test(line) && index - start >= BLOCK_CHARACTERS) {
      blocks.push({ start, end: index });
      start = index;
    }
    const mark: string | undefined = FENCE.exec(line)?.[1];
    if (mark && !fence) fence = mark;
    else if (mark && fence && mark.startsWith(fence) && line.trim() === mark) fence = null;
    afterBlank = !line.trim();
  }
  return [...blocks, { start, end: text.length }];
}

const [BLOCK_BUDGET, TEXT_BUDGET] = [500_000, 2_000_000];
const MARK = /[*_[\]<>~`\r\n]|(?:[-+]|\d[.)])[ \t]/g;
const DEEP_NESTING = /^(?:[ \t]*(?:>|[-+*][ \t]|\d{1,9}[.)][ \t])){13}/m;

/** Roughly the microseconds that parsing takes at worst: each mark may send the parser over the whole block. */
function costOf(block: string): number {
  if (block.length > 20_000 || DEEP_NESTING.test(block)) return Infinity;
  const count = (pattern: RegExp) => block.match(pattern)?.length ?? 0;
  return count(MARK) * (100 + block.length / 20) + count(/[|\\&]/g) * 50;
}

/** Markdown parsers take quadratic time on some texts. A block that could be slow is shown as it was written. */
export const isCheapToParse = (block: string, budget = BLOCK_BUDGET): boolean =>
  costOf(block) <= Math.min(budget, BLOCK_BUDGET);

/** Which of a text's blocks to parse. They share a budget, because many blocks that are each cheap add up. */
export function affordable(blocks: string[]): boolean[] {
  let left = TEXT_BUDGET;
  return blocks.map((block) => {
    if (!isCheapToParse(block, left)) return false;
    left -= costOf(block);
    return true;
  });
}
