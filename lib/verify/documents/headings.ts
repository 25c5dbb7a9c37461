import type { Nodes } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { unmapped } from '../../text/mapped-text';
import { plainText } from '../../text/phrases';

const NUMBERING = /^[^\p{L}\p{N}]*(?:\d{1,2}(?:\.\d{1,2})*[.):]?|(?:[ivx]{1,5}|[a-z])[.)])\s+(?=\S)/u;

/** Equal for headings that differ only in case, numbering, emphasis and punctuation. */
export function headingKey(heading: string): string {
  const { text } = plainText(unmapped(heading.trim()));
  return (
    text
      .replace(NUMBERING, '')
      .replace(/[^\p{L}\p{N}]+/gu, ' ')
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
    } else if (textOf(node).trim()) for (const { heading } of open) heading.hasContent = true;
  }
  return headings;
}
