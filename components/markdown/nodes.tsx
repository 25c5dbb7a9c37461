// Markdown's tree as elements. Nothing here emits raw HTML or loads an image.
import type { Nodes, Parent, Table } from 'mdast';
import { createElement, Fragment, type ReactNode } from 'react';
import { isLiteralMark } from '@/lib/text/markup';
import type { Span } from '@/lib/text/span';
import { markText, type Mark } from './marked-text';

const PLAIN_ELEMENTS = {
  paragraph: 'p',
  heading: 'h4',
  blockquote: 'blockquote',
  listItem: 'li',
  delete: 'del',
} as const;
const MAX_DEPTH = 24;

const spanOf = ({ position }: Nodes): Span => ({ start: position?.start.offset ?? 0, end: position?.end.offset ?? 0 });

export function renderTree(root: Nodes, source: string, marks: Mark[]): ReactNode {
  const text = (value: string, span: Span) => markText(value, source, span, marks);
  const code = (value: string, span: Span) => markText(value, source, span, marks, true);
  const asWritten = (span: Span) => text(source.slice(span.start, span.end), span);
  const inside = ({ children }: Parent, depth: number) =>
    children.map((child, index) => <Fragment key={index}>{render(child, depth + 1)}</Fragment>);

  function table({ children: rows }: Table, depth: number) {
    const cells = (row: number, Cell: 'th' | 'td') =>
      rows[row]!.children.map((cell, index) => <Cell key={index}>{inside(cell, depth)}</Cell>);
    return (
      <div role="group" aria-label="Table" tabIndex={0} className="table-scroll overflow-x-auto">
        <table>
          <thead>
            <tr>{cells(0, 'th')}</tr>
          </thead>
          <tbody>
            {rows.slice(1).map((_, row) => (
              <tr key={row}>{cells(row + 1, 'td')}</tr>
            ))}
          </tbody>
        </table>
      </div>
    );
  }

  function render(node: Nodes, depth: number): ReactNode {
    const span = spanOf(node);
    const after = (opening: RegExp) => ({
      ...span,
      start: span.start + (opening.exec(source.slice(span.start, span.end))?.[0].length ?? 0),
    });
    if (depth > MAX_DEPTH) return asWritten(span);
    switch (node.type) {
      case 'root':
        return inside(node, depth);
      case 'text':
        return text(node.value, span);
      case 'paragraph':
      case 'heading':
      case 'blockquote':
      case 'listItem':
      case 'delete':
        return createElement(PLAIN_ELEMENTS[node.type], null, inside(node, depth));
      case 'emphasis':
      case 'strong': {
        // In "(128+64)*3 = 192*3" the asterisks multiply, and hiding them would show other numbers.
        const sign = source[span.start]!.repeat(node.type === 'strong' ? 2 : 1);
        const isLiteral = (at: number) => isLiteralMark(sign, source[at - 1] ?? ' ', source[at + sign.length] ?? ' ');
        if (isLiteral(span.start) || isLiteral(span.end - sign.length)) return [sign, ...inside(node, depth), sign];
        return createElement(node.type === 'strong' ? 'strong' : 'em', null, inside(node, depth));
      }
      case 'list':
        // "576." alone is an answer, not an empty list.
        if (node.children.every(({ children }) => !children.length)) return <p>{asWritten(span)}</p>;
        return node.ordered ? <ol start={node.start ?? 1}>{inside(node, depth)}</ol> : <ul>{inside(node, depth)}</ul>;
      case 'inlineCode':
        return <code>{code(node.value, after(/^`+/))}</code>;
      case 'code':
        return <pre>{code(node.value, after(/^ *(?:```|~~~).*\r?\n/))}</pre>;
      case 'link':
        if (!/^(?:https?:\/\/|mailto:)/i.test(node.url) || !node.children.length) return asWritten(span);
        return (
          <a href={node.url} title={node.url} target="_blank" rel="noopener noreferrer nofollow" className="link">
            {inside(node, depth)}
          </a>
        );
      case 'table':
        return table(node, depth);
      case 'break':
        return <br />;
      case 'thematicBreak':
        return <hr />;
      default:
        // HTML, images and definitions are shown as text: the verifier saw them, so the reader must.
        return <span className="whitespace-pre-wrap">{asWritten(span)}</span>;
    }
  }

  return render(root, 0);
}
