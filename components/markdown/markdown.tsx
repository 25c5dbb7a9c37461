import { memo, useMemo } from 'react';
import { blocksOf } from '@/lib/text/markdown/blocks';
import { layOut, type Piece } from '@/lib/text/markdown/layout';
import { runAt } from '@/lib/text/markdown/runs';
import { lastAtOrBefore, type Span } from '@/lib/text/span';
import type { ClaimMark } from './claim-mark';
import { inOrder, markRuns, overlaps, type Mark } from './marked-text';
import { renderPieces, runsOf } from './pieces';

interface Props {
  text: string;
  marks?: Mark[];
  claims?: ClaimMark[];
}

export function PlainText({ text, marks = [], claims = [] }: Props) {
  const run = runAt(text, { start: 0, end: text.length });
  return (
    <div className="whitespace-pre-wrap">{markRuns([run], { marks: inOrder(marks), claims: inOrder(claims) })}</div>
  );
}

/** A claim may end in something that is not shown, such as a table's last bar. Its tag follows what is. */
function endingAsShown(claims: ClaimMark[], pieces: Piece[], length: number): ClaimMark[] {
  const runs = claims.length ? runsOf(pieces) : [];
  const starts = runs.map(({ start }) => start);
  return claims.map((claim) => {
    const last = runs[lastAtOrBefore(starts, claim.end - 1)];
    return last && claim.end <= length ? { ...claim, end: Math.min(claim.end, last.end) } : claim;
  });
}

function Block({ text, marks, claims, isParsed }: Required<Props> & { isParsed: boolean }) {
  const pieces = useMemo(() => (isParsed ? layOut(text) : null), [text, isParsed]);
  if (!pieces) return <PlainText text={text} marks={marks} claims={claims} />;
  return <div>{renderPieces(pieces, { marks, claims: endingAsShown(claims, pieces, text.length) })}</div>;
}

const StableBlock = memo(
  Block,
  (a, b) =>
    a.text === b.text &&
    a.isParsed === b.isParsed &&
    JSON.stringify([a.marks, a.claims]) === JSON.stringify([b.marks, b.claims]),
);

const within = <Item extends Span>(items: Item[], block: Span): Item[] =>
  items
    .filter((item) => overlaps(item, block))
    .map((item) => ({ ...item, start: item.start - block.start, end: item.end - block.start }));

/** A model's text, with marks and claims at offsets into it. */
export function Markdown({ text, marks = [], claims = [] }: Props) {
  const orderedMarks = inOrder(marks);
  const orderedClaims = inOrder(claims);
  return (
    <div className="markdown">
      {blocksOf(text).map((block) => (
        <StableBlock
          key={block.start}
          isParsed={block.isParsed}
          text={text.slice(block.start, block.end)}
          marks={within(orderedMarks, block)}
          claims={within(orderedClaims, block)}
        />
      ))}
    </div>
  );
}
