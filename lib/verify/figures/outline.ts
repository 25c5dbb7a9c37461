// What stands over a line of an answer: the list items that it is nested in, its lead-in and its heading.
import { lastAtOrBefore } from '../../text/span';

interface Over {
  text: string;
  /** Lower for what reaches further: headings, then lead-ins, then list items by their indent. */
  depth: number;
}

const LEAD_IN = 10;
const ITEM = 20;
const MOST_OVER = 4;

function depthOf(line: string): number {
  const heading = /^ {0,3}(#{1,6}) /.exec(line);
  if (heading) return heading[1]!.length;
  if (/^\s*(\*\*|__)[^*_]+\1:?\s*$/.test(line)) return LEAD_IN - 1;
  const item = /^(\s*)(?:([-*+•])|\d{1,3}[.)]) /.exec(line);
  if (item) return ITEM + item[1]!.length * 2 + (item[2] ? 1 : 0);
  return /^\s*\||^ {2,}/.test(line) ? Infinity : LEAD_IN;
}

/** For an offset, the lines over it, the nearest first. */
export function outlineOf(text: string): (offset: number) => string[] {
  const starts: number[] = [];
  const overs: Over[][] = [];
  let open: Over[] = [];
  for (const { 0: line, index } of text.matchAll(/^.*\S.*/gm)) {
    const depth = depthOf(line);
    open = open.filter((over) => over.depth < depth).slice(0, MOST_OVER);
    starts.push(index);
    overs.push(open);
    // Only the last sentence of a paragraph leads in to a list.
    const lead = depth === LEAD_IN ? line.slice(-300).split('. ').at(-1)! : line.slice(0, 300);
    if (depth !== Infinity) open = [{ text: lead, depth }, ...open];
  }
  return (offset) => overs[lastAtOrBefore(starts, offset)]?.map((over) => over.text) ?? [];
}
