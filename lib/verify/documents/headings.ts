import type { Nodes } from 'mdast';
import { unmapped } from '../../text/mapped-text';
import { blocksOf, linesOf, parseBlock } from '../../text/markdown/blocks';
import { isBlank, plainText } from '../../text/phrases';
import { textAt } from '../../text/span';

const NUMBER = String.raw`(?:[a-z]\.)?\d{1,2}(?:\.\d{1,2})*`;
const LETTER = '(?:[ivx]{1,5}|[a-z])';
const NUMBERING = new RegExp(
  String.raw`^[^\p{L}\p{N}]*(?:${NUMBER}(?:[.):\ufe0f\u20e3]{0,2}\s+|[.)](?=\p{L}))|${LETTER}(?:[.):]| -)\s+|[\d一二三四五六七八九十]{1,3}[、)] ?|[①-⑳] ?|(?:section|part|chapter|step|appendix) (?:${NUMBER}|${LETTER})(?:[.):]| ?-)\s*)(?=\S)(?!(?:thousand|million|billion|trillion|percent)\b)`,
  'u',
);

/** As in "2 Methods", and as in "90 Day Plan". */
const BARE_NUMBER = /^[^\p{L}\p{N}]*\d+ /u;

const wordsOf = (text: string) =>
  text
    .replace(/['\ufe0f]/g, '')
    .replace(/[^\p{L}\p{N}\p{M}]+/gu, ' ')
    .trim() || text;

export function headingKey(heading: string) {
  const text = plainText(
    unmapped(heading.replace(/\p{Extended_Pictographic}(?=.{0,4}\p{L})|\{#[\w-]+\}/gu, ' ')),
  ).text.trim();
  return { whole: wordsOf(text), title: wordsOf(text.replace(NUMBERING, '')), isBare: BARE_NUMBER.test(text) };
}
type Key = ReturnType<typeof headingKey>;

/** Case, numbering, emphasis and punctuation aside. Two bare numbers may be part of the titles, so they must agree. */
export const isSameHeading = (found: Key, wanted: Key): boolean =>
  [found.whole, found.title].includes(wanted.whole) ||
  (found.title === wanted.title && !(found.isBare && wanted.isBare));

function textOf(node: Nodes): string {
  if (node.type === 'html') return node.value.replace(/<!--[^]*?(?:-->|$)|<[^<>]*>/g, '');
  if (node.type === 'image') return node.alt || node.url;
  return 'value' in node ? node.value : 'children' in node ? node.children.map(textOf).join('') : '';
}

export interface Heading {
  text: string;
  /** Whether anything but further headings stands under it. */
  hasContent: boolean;
}

/** A heading with its depth, or what stands between headings. */
interface Stretch {
  text: string;
  depth?: number;
}

/** A block that is too costly to parse still has its `#` lines. */
function* stretchesByLine(block: string): Generator<Stretch> {
  for (const { line, inCode } of linesOf(block)) {
    const marks = inCode ? null : /^ {0,3}(#{1,6})\s/.exec(line);
    yield marks ? { text: line.slice(marks[0].length), depth: marks[1]!.length } : { text: line };
  }
}

function* stretchesOf(markdown: string): Generator<Stretch> {
  for (const block of blocksOf(markdown)) {
    const source = textAt(markdown, block);
    if (!block.isParsed) {
      yield* stretchesByLine(source);
      continue;
    }
    for (const node of parseBlock(source).children) {
      yield { text: textOf(node), depth: node.type === 'heading' ? node.depth : undefined };
    }
  }
}

export function headingsOf(markdown: string): Heading[] {
  const headings: Heading[] = [];
  let open: { depth: number; heading: Heading }[] = [];
  for (const { text, depth } of stretchesOf(markdown)) {
    if (depth) {
      const heading = { text, hasContent: false };
      headings.push(heading);
      open = [...open.filter((outer) => outer.depth < depth), { depth, heading }];
    } else if (!isBlank(text)) {
      for (const { heading } of open) heading.hasContent = true;
    }
  }
  return headings;
}
