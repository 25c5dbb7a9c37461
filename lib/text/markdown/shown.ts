import { applyEdits, unmapped, type Edit, type MappedText } from '../mapped-text';
import { isBlank } from '../phrases';
import { spanOf, textAt } from '../span';
import { blocksOf } from './blocks';
import { layOut, type Hidden, type Piece } from './layout';
import type { Run } from './runs';

/** Only a link, an entity or a code fence hides anything, and most blocks have none. */
const MAY_HIDE = /\]\(|&#?\w+;|```|~~~/;

type Leaf = Run | Hidden;

/** The text inside these runs on from the text around them. */
const SEAMLESS = new Set<Piece['type']>(['emphasis', 'strong', 'link']);

/** The leaves in order, in stretches that a reader sees as unbroken text. */
function stretchesOf(pieces: Piece[]): Leaf[][] {
  const stretches: Leaf[][] = [[]];
  function visit(piece: Piece) {
    if (!('children' in piece)) {
      if (piece.end > piece.start) stretches.at(-1)!.push(piece);
      return;
    }
    if (!SEAMLESS.has(piece.type)) stretches.push([]);
    piece.children.forEach(visit);
    if (!SEAMLESS.has(piece.type)) stretches.push([]);
  }
  pieces.forEach(visit);
  return stretches;
}

/** Where digits are shown side by side, whatever was written between them goes: `1,[576 pens](…)` shows 1,576. */
function seamsInNumbers(stretch: Leaf[]): Edit[] {
  const runs = stretch.filter((leaf) => leaf.type === 'text');
  const textOf = (index: number) => runs[index]?.text ?? '';
  return runs.flatMap((run, index) => {
    const before = textOf(index - 2).slice(-1) + textOf(index - 1).slice(-2);
    const after = run.text.slice(0, 2) + textOf(index + 1).slice(0, 1);
    const isInNumber = /\d[.,]?$/.test(before) && /^[.,]?\d/.test(after);
    return isInNumber ? { start: runs[index - 1]!.end, end: run.start, text: '' } : [];
  });
}

/** What turns a block into the text that it shows, in order. */
function editsOf(source: string): Edit[] {
  const edits = stretchesOf(layOut(source)).flatMap((stretch) => [
    ...seamsInNumbers(stretch),
    ...stretch.map((leaf) => ({ ...spanOf(leaf), text: leaf.type === 'text' ? leaf.text : leaf.standIn })),
  ]);
  const kept: Edit[] = [];
  for (const edit of edits.sort((a, b) => a.start - b.start)) {
    const isInSeam = edit.start < (kept.at(-1)?.end ?? 0);
    if (!isInSeam && edit.text !== textAt(source, edit)) kept.push(edit);
  }
  return kept;
}

const blocksThatMayHide = (markdown: string) =>
  blocksOf(markdown).filter((block) => block.isParsed && MAY_HIDE.test(textAt(markdown, block)));

/** Roughly the microseconds that `shownText` takes at worst. */
export const costOfShowing = (markdown: string): number =>
  blocksThatMayHide(markdown).reduce((sum, { cost }) => sum + cost, 0);

function* differences(markdown: string): Generator<Edit> {
  for (const block of blocksThatMayHide(markdown)) {
    const source = textAt(markdown, block);
    for (const { start, end, text } of editsOf(source))
      yield { start: block.start + start, end: block.start + end, text };
  }
}

/**
 * Markdown with no more words and numbers than the pages show of it. The marks that they draw as a heading, a quote,
 * code or emphasis stay, because criteria tell these apart.
 */
export const shownText = (markdown: string): MappedText => applyEdits(unmapped(markdown), differences(markdown));

const isEmpty = (leaf: Leaf) => leaf.type === 'hidden' || isBlank(leaf.text);

/** Whether the pages show no character of it, as of an empty code block or a link with a blank label. */
export const showsNothing = (markdown: string): boolean =>
  blocksOf(markdown).every((block) => {
    const source = textAt(markdown, block);
    return block.isParsed ? stretchesOf(layOut(source)).flat().every(isEmpty) : isBlank(source);
  });
