import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmStrikethroughFromMarkdown } from 'mdast-util-gfm-strikethrough';
import { gfmTableFromMarkdown } from 'mdast-util-gfm-table';
import { gfmStrikethrough } from 'micromark-extension-gfm-strikethrough';
import { gfmTable } from 'micromark-extension-gfm-table';
import { memo, useMemo } from 'react';
import { affordable, splitBlocks } from './blocks';
import { inOrder, markText, type Mark } from './marked-text';
import { renderTree } from './nodes';

const SYNTAX = {
  // One tilde means "about".
  extensions: [gfmTable(), gfmStrikethrough({ singleTilde: false })],
  mdastExtensions: [gfmTableFromMarkdown(), gfmStrikethroughFromMarkdown()],
};

interface Props {
  text: string;
  marks?: Mark[];
}

export function PlainText({ text, marks = [] }: Props) {
  return (
    <div className="whitespace-pre-wrap">{markText(text, text, { start: 0, end: text.length }, inOrder(marks))}</div>
  );
}

function Block({ text, marks = [], isParsed }: Props & { isParsed: boolean }) {
  // The parser would drop a byte order mark, and every offset after it would be one short.
  const tree = useMemo(() => (isParsed ? fromMarkdown(text.replace(/^\ufeff/, ' '), SYNTAX) : null), [text, isParsed]);
  return tree ? <div>{renderTree(tree, text, marks)}</div> : <PlainText text={text} marks={marks} />;
}

const StableBlock = memo(
  Block,
  (a, b) => a.text === b.text && a.isParsed === b.isParsed && JSON.stringify(a.marks) === JSON.stringify(b.marks),
);

/** A model's text, with marks at offsets into it. */
export function Markdown({ text, marks = [] }: Props) {
  const ordered = inOrder(marks);
  const blocks = splitBlocks(text);
  const isParsed = affordable(blocks.map(({ start, end }) => text.slice(start, end)));
  return (
    <div className="markdown">
      {blocks.map(({ start, end }, index) => (
        <StableBlock
          key={start}
          isParsed={isParsed[index]!}
          text={text.slice(start, end)}
          marks={ordered
            .filter((mark) => mark.start < end && mark.end > start)
            .map((mark) => ({ ...mark, start: mark.start - start, end: mark.end - start }))}
        />
      ))}
    </div>
  );
}
