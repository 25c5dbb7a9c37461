import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmStrikethroughFromMarkdown } from 'mdast-util-gfm-strikethrough';
import { gfmTableFromMarkdown } from 'mdast-util-gfm-table';
import { gfmStrikethrough } from 'micromark-extension-gfm-strikethrough';
import { gfmTable } from 'micromark-extension-gfm-table';
import { memo, useMemo } from 'react';
import { isCheapToParse, splitBlocks } from './blocks';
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

function Block({ text, marks = [] }: Props) {
  const tree = useMemo(() => (isCheapToParse(text) ? fromMarkdown(text, SYNTAX) : null), [text]);
  return tree ? <div>{renderTree(tree, text, marks)}</div> : <PlainText text={text} marks={marks} />;
}

const StableBlock = memo(Block, (a, b) => a.text === b.text && JSON.stringify(a.marks) === JSON.stringify(b.marks));

/** A model's text, with marks at offsets into it. */
export function Markdown({ text, marks = [] }: Props) {
  const ordered = inOrder(marks);
  return (
    <div className="markdown">
      {splitBlocks(text).map(({ start, end }) => (
        <StableBlock
          key={start}
          text={text.slice(start, end)}
          marks={ordered
            .filter((mark) => mark.start < end && mark.end > start)
            .map((mark) => ({ ...mark, start: mark.start - start, end: mark.end - start }))}
        />
      ))}
    </div>
  );
}
