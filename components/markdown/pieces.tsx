// Draws a layout. What is shown was decided there; nothing here emits raw HTML or loads an image.
import { createElement, Fragment, type ReactNode } from 'react';
import type { BoxType, Piece } from '@/lib/text/markdown/layout';
import type { Run } from '@/lib/text/markdown/runs';
import { ClaimTag } from './claim-mark';
import { markRuns, type Marking } from './marked-text';
import { Table } from './table';

const ELEMENTS: Record<BoxType, { tag: string; className?: string }> = {
  paragraph: { tag: 'p' },
  heading: { tag: 'h4' },
  blockquote: { tag: 'blockquote' },
  rule: { tag: 'hr' },
  break: { tag: 'br' },
  emphasis: { tag: 'em' },
  strong: { tag: 'strong' },
  delete: { tag: 'del' },
  bullets: { tag: 'ul' },
  numbered: { tag: 'ol' },
  item: { tag: 'li' },
  itemNumber: { tag: 'span', className: 'item-number' },
  itemBody: { tag: 'div', className: 'item-body' },
  inlineCode: { tag: 'code' },
  code: { tag: 'pre' },
  language: { tag: 'span', className: 'mb-1 block text-muted select-none' },
  table: { tag: 'table' },
  tableHead: { tag: 'thead' },
  tableBody: { tag: 'tbody' },
  row: { tag: 'tr' },
  headerCell: { tag: 'th' },
  cell: { tag: 'td' },
  asWritten: { tag: 'span', className: 'whitespace-pre-wrap' },
};

type Box = Extract<Piece, { children: Piece[] }>;

/** The characters that are shown, in order. */
export const runsOf = (pieces: Piece[]): Run[] =>
  pieces.flatMap((piece) => {
    if ('children' in piece) return runsOf(piece.children);
    return piece.type === 'text' && piece.text ? piece : [];
  });

/** The tags of the claims that end in a link stand after it. */
function Link({ link: { url, children }, marking }: { link: Extract<Box, { type: 'link' }>; marking: Marking }) {
  const runs = runsOf(children);
  const ending = marking.claims.filter(({ end }) => runs.some((run) => end > run.start && end <= run.end));
  return (
    <>
      <a href={url} title={url} target="_blank" rel="noopener noreferrer nofollow" className="link">
        {renderPieces(children, { ...marking, isInLink: true })}
      </a>
      {!marking.isInLink && ending.map((claim) => <ClaimTag key={claim.noteId} claim={claim} />)}
    </>
  );
}

function renderBox(box: Box, marking: Marking): ReactNode {
  if (box.type === 'table') return <Table table={box} render={(pieces) => renderPieces(pieces, marking)} />;
  if (box.type === 'link') return <Link link={box} marking={marking} />;
  const children = box.children.length ? renderPieces(box.children, marking) : undefined;
  const { tag, className } = ELEMENTS[box.type];
  return createElement(tag, { className }, children);
}

export function renderPieces(pieces: Piece[], marking: Marking): ReactNode {
  // Runs in a row are drawn together, so that one mark over them is one element.
  const groups: (Box | Run[])[] = [];
  for (const piece of pieces) {
    const last = groups.at(-1);
    if (piece.type === 'hidden') continue;
    if (piece.type !== 'text') groups.push(piece);
    else if (Array.isArray(last)) last.push(piece);
    else groups.push([piece]);
  }
  return groups.map((group, index) => (
    <Fragment key={index}>{Array.isArray(group) ? markRuns(group, marking) : renderBox(group, marking)}</Fragment>
  ));
}
