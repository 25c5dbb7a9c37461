// Cuts Markdown into blocks, and parses those that are cheap to parse. The rest is shown and read as it was written.
import type { Root } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmStrikethroughFromMarkdown } from 'mdast-util-gfm-strikethrough';
import { gfmTableFromMarkdown } from 'mdast-util-gfm-table';
import { gfmStrikethrough } from 'micromark-extension-gfm-strikethrough';
import { gfmTable } from 'micromark-extension-gfm-table';
import { textAt, type Span } from '../span';
import { withEscapesOnly } from './literals';

const BLOCK_CHARACTERS = 2000;
const FENCE = /^ {0,3}(`{3,}(?!`)(?=[^`]*$)|~{3,})/;

/** Each line with its line break, and whether a code fence is open where it starts. */
export function* linesOf(text: string): Generator<{ line: string; start: number; inCode: boolean }> {
  let fence: string | null = null;
  for (const { 0: line, index: start } of text.matchAll(/[^\n]*\n|[^\n]+/g)) {
    yield { line, start, inCode: fence !== null };
    const mark: string | undefined = FENCE.exec(line)?.[1];
    if (mark && !fence) fence = mark;
    else if (mark && fence && mark.startsWith(fence) && line.trim() === mark) fence = null;
  }
}

/** Cuts between paragraphs, so that the blocks parse alike alone. */
function split(text: string): Span[] {
  const blocks: Span[] = [];
  let blockStart = 0;
  let afterBlank = false;
  for (const { line, start, inCode } of linesOf(text)) {
    if (!inCode && afterBlank && /^\S/.test(line) && start - blockStart >= BLOCK_CHARACTERS) {
      blocks.push({ start: blockStart, end: start });
      blockStart = start;
    }
    afterBlank = !line.trim();
  }
  return [...blocks, { start: blockStart, end: text.length }];
}

const BLOCK_BUDGET = 500_000;
const TEXT_BUDGET = 2_000_000;
const MARK = /[*_[\]<>~`\r\n]|(?:[-+]|\d[.)])[ \t]/g;
const DEEP_NESTING = /^(?:[ \t]*(?:>|[-+*][ \t]|\d{1,9}[.)][ \t])){13}/m;

/** Each mark may send the parser over the whole block. */
function costOf(block: string): number {
  if (block.length > 20_000 || DEEP_NESTING.test(block)) return Infinity;
  const count = (pattern: RegExp) => block.match(pattern)?.length ?? 0;
  return count(MARK) * (100 + block.length / 20) + count(/[|\\&]/g) * 50;
}

export interface Block extends Span {
  /** Markdown parsers take quadratic time on some texts, so a block that could be slow is not parsed. */
  isParsed: boolean;
  /** Roughly the microseconds that parsing it takes at worst. */
  cost: number;
}

/**
 * The blocks share a budget, because many that are each cheap add up. While an answer streams only its last block
 * changes, so only that is parsed again.
 */
export function blocksOf(text: string): Block[] {
  let left = TEXT_BUDGET;
  return split(text).map((span) => {
    const cost = costOf(textAt(text, span));
    const isParsed = cost <= Math.min(left, BLOCK_BUDGET);
    if (isParsed) left -= cost;
    return { ...span, isParsed, cost };
  });
}

const SYNTAX = {
  // One tilde means "about".
  extensions: [gfmTable(), gfmStrikethrough({ singleTilde: false })],
  mdastExtensions: [gfmTableFromMarkdown(), gfmStrikethroughFromMarkdown()],
};

/** The parser would drop a byte order mark, and every offset after it would be one short. */
export const parseBlock = (block: string): Root => fromMarkdown(withEscapesOnly(block).replace(/^\ufeff/, ' '), SYNTAX);
