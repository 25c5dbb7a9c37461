import { memo, useMemo } from 'react';
import { blocksOf } from '@/lib/text/markdown/blocks';
import { layOut } from '@/lib/text/markdown/layout';
import { runAt } from '@/lib/text/markdown/runs';
import { inOrder, markRuns, type Mark } from './marked-text';
import { renderPieces } from './pieces';

interface Props {
  text: string;
  marks?: Mark[];
}

export function PlainText({ text, marks = [] }: Props) {
  const run = runAt(text, { start: 0, end: text.length });
  return <div className="whitespace-pre-wrap">{markRuns([run], inOrder(marks))}</div>;
}

function Block({ text, marks = [], isParsed }: Props & { isParsed: boolean }) {
  const pieces = useMemo(() => (isParsed ? layOut(text) : null), [text, isParsed]);
  return pieces ? <div>{renderPieces(pieces, marks)}</div> : <PlainText text={text} marks={marks} />;
}

const StableBlock = memo(
  Block,
  (a, b) => a.text === b.text && a.isParsed === b.isParsed && JSON.stringify(a.marks) === JSON.stringify(b.marks),
);

/** A model's text, with marks at offsets into it. */
export function Markdown({ text, marks = [] }: Props) {
  const ordered = inOrder(marks);
  return (
    <div className="markdown">
      {blocksOf(text).map(({ start, end, isParsed }) => (
        <StableBlock
          key={start}
          isParsed={isParsed}
          text={text.slice(start, end)}
          marks={ordered
            .filter((mark) => mark.start < end && mark.end > start)
            .map((mark) => ({ ...mark, start: mark.start - start, end: mark.end - start }))}
        />
      ))}
    </div>
  );
}
