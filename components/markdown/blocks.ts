import type { Span } from '@/lib/text/span';

const BLOCK_CHARACTERS = 2000;
const FENCE = /^ {0,3}(`{3,}|~{3,})/;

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
    else if (mark && fence && mark.startsWith(fence)) fence = null;
    afterBlank = !line.trim();
  }
  return [...blocks, { start, end: text.length }];
}

const MAX_CHARACTERS = 20_000;
const MAX_MARKS = 1500;

/** Markdown parsers take quadratic time on some texts. A block past these bounds is shown as it was written. */
export const isCheapToParse = (block: string): boolean =>
  block.length <= MAX_CHARACTERS && (block.match(/[*_[\]>~]|[-+] /g)?.length ?? 0) <= MAX_MARKS;
