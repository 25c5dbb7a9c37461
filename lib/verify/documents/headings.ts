import type { Nodes } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { unmapped } from '../../text/mapped-text';
import { isBlank, plainText } from '../../text/phrases';

const NUMBER = String.raw`(?:[a-z]\.)?\d{1,2}(?:\.\d{1,2})*`;
const LETTER = '(?:[ivx]{1,5}|[a-z])';
const NUMBERING = new RegExp(
  String.raw`^[^\p{L}\p{N}]*(?:${NUMBER}(?:[.):\ufe0f\u20e3]{0,2}\s+|[.)](?=\p{L}))|${LETTER}(?:[.):]| -)\s+|(?:section|part|chapter|step) (?:${NUMBER}|${LETTER})(?:[.):]| ?-)\s*)(?=\S)`,
  'u',
);

/** Equal for headings that differ only in case, numbering, emphasis and punctuation. */
export function headingKey(heading: string): string {
  const { text } = plainText(unmapped(heading.trim()));
  return (
    text
      .replace(NUMBERING, '')
      .replace(/['\ufe0f]/g, '')
      .replace(/[^\p{L}\p{N}\p{M}]+/gu, ' ')
      .trim() || text
  );
}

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

export function headingsOf(markdown: string): Heading[] {
  const headings: Heading[] = [];
  let open: { depth: number; heading: Heading }[] = [];
  for (const node of fromMarkdown(markdown).children) {
    if (node.type === 'heading') {
      headings.push({ text: textOf(node), hasContent: false });
      open = [...open.filter(({ depth }) => depth < node.depth), { depth: node.depth, heading: headings.at(-1)! }];
    } else if (!isBlank(textOf(node))) for (const { heading } of open) heading.hasContent = true;
  }
  return headings;
}
