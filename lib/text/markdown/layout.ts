// Decides what a block of Markdown shows. The pages draw this layout and the verifier reads it, so they agree.
import type { Code, Delete, Emphasis, InlineCode, Link, List, Nodes, Parent, Strong, Table } from 'mdast';
import { matchAt, textAt, type Span } from '../span';
import { parseBlock } from './blocks';
import { isLiteralMark, isUnderscoredName, separatesDigits, withEscapesOnly } from './literals';
import { codeLines, linesWithin, proseRuns, runAt, type Run } from './runs';

/** Written, but not shown. The verifier reads `standIn` there, which holds no more than Markdown's marks. */
export interface Hidden extends Span {
  type: 'hidden';
  standIn: string;
}

// prettier-ignore
export type BoxType =
  | 'paragraph' | 'heading' | 'blockquote' | 'rule' | 'break' | 'emphasis' | 'strong' | 'delete'
  | 'bullets' | 'numbered' | 'item' | 'itemNumber' | 'itemBody' | 'inlineCode' | 'code' | 'language'
  | 'table' | 'tableHead' | 'tableBody' | 'row' | 'headerCell' | 'cell' | 'asWritten';

export type Piece =
  Run | Hidden | { type: BoxType; children: Piece[] } | { type: 'link'; url: string; children: Piece[] };

interface Context {
  source: string;
  /** The source `withEscapesOnly`. */
  escapes: string;
  depth: number;
  quoteDepth: number;
}

const MAX_DEPTH = 24;

const box = (type: BoxType, children: Piece[] = []): Piece => ({ type, children });
const hidden = (span: Span, standIn = ''): Hidden => ({ type: 'hidden', ...span, standIn });
const placeOf = ({ position }: Nodes): Span => ({ start: position!.start.offset!, end: position!.end.offset! });
const asWritten = (node: Nodes, { source }: Context) => box('asWritten', [runAt(source, placeOf(node))]);

const inside = ({ children }: Parent, context: Context): Piece[] =>
  children.flatMap((child) => piecesOf(child, { ...context, depth: context.depth + 1 }));

const BETWEEN_OPERANDS = /^[\w)/.]\*(?:[^*][^]*\*[\w(/.]|\*\d[^]*\*\*\d)$/;

/** The marks stay where hiding them would show another number or name: `192*3`, `a*b*c`, `__init__.py`. */
function emphasis(node: Emphasis | Strong | Delete, context: Context): Piece[] {
  const { source } = context;
  const span = placeOf(node);
  const length = node.type === 'emphasis' ? 1 : 2;
  const opener = { start: span.start, end: span.start + length };
  const closer = { start: span.end - length, end: span.end };
  const isLiteral =
    [opener, closer].some((mark) => isLiteralMark(source, mark) || separatesDigits(source, mark)) ||
    isUnderscoredName(source, span) ||
    BETWEEN_OPERANDS.test(source.slice(Math.max(0, span.start - 1), span.end + 1));
  if (!isLiteral) return [box(node.type, inside(node, context))];
  return [runAt(source, opener), ...inside(node, context), runAt(source, closer)];
}

const ITEM_NUMBER = /\d+[.)]/y;

/** A browser would number the items itself, and show "576. That is the result" as "3.". */
function list(node: List, context: Context): Piece {
  if (node.children.every(({ children }) => !children.length)) return box('paragraph', [asWritten(node, context)]);
  const items = node.children.map((item) => {
    const body = inside(item, context);
    if (!node.ordered) return box('item', body);
    const { start } = placeOf(item);
    const number = runAt(context.source, {
      start,
      end: start + matchAt(ITEM_NUMBER, context.source, start)![0].length,
    });
    return box('item', [box('itemNumber', [number]), box('itemBody', body)]);
  });
  return box(node.ordered ? 'numbered' : 'bullets', items);
}

function inlineCode(node: InlineCode, { source, quoteDepth }: Context): Piece {
  const span = placeOf(node);
  const ticks = matchAt(/`+/y, source, span.start)![0].length;
  const lines = linesWithin(source, { start: span.start + ticks, end: span.end - ticks }, quoteDepth);
  const runs = lines.map((line) => runAt(source, line));
  return box('inlineCode', runs);
}

const OPENING_FENCE = /(`{3,}|~{3,})([^\r\n]*)(?:\r\n?|\n)?/y;
/** In these a comma separates numbers, so the reader is told the language. */
const DATA_LANGUAGE = /^(?:csv|json|ya?ml)$/;

function code(node: Code, { source }: Context): Piece {
  const span = placeOf(node);
  const [opening = '', fence = '', info = ''] = matchAt(OPENING_FENCE, source, span.start) ?? [];
  const infoSpan = { start: span.start + fence.length, end: span.start + fence.length + info.length };
  const language = DATA_LANGUAGE.test(info) ? box('language', [runAt(source, infoSpan)]) : hidden(infoSpan);
  const lines = node.value ? codeLines(source, { start: span.start + opening.length, end: span.end }, node.value) : [];
  return box('code', [language, ...lines.map((line) => runAt(source, line))]);
}

const WEB_ADDRESS = /^(?:https?:\/\/|mailto:)/i;
const REFERENCE_NUMBER = /^\^?\d\d?$/;

/** A link to the web shows its label, and neither its target nor its title. Any other is shown as it was written. */
function link(node: Link, context: Context): Piece {
  const { source } = context;
  if (!WEB_ADDRESS.test(node.url) || !node.children.length) return asWritten(node, context);
  const linked = (children: Piece[]): Piece => ({ type: 'link', url: node.url, children });
  const { start, end } = placeOf(node);
  if (source[start] === '<') return linked([runAt(source, { start, end })]);

  const labelEnd = source.indexOf(']', placeOf(node.children.at(-1)!).end);
  const label = textAt(source, { start: start + 1, end: labelEnd });
  if (REFERENCE_NUMBER.test(label)) {
    return linked([runAt(source, { start, end: labelEnd + 1 }), hidden({ start: labelEnd + 1, end })]);
  }
  const opener = { start, end: start + 1 };
  const closer = { start: labelEnd, end };
  // A link may cite a source, so the verifier is left its brackets, unless its label is only a number.
  const isNumber = !/\p{L}/u.test(label);
  return linked([hidden(opener, isNumber ? '' : '['), ...inside(node, context), hidden(closer, isNumber ? '' : ']()')]);
}

/** A row keeps the cells that it has past the header's width. */
function table(node: Table, context: Context): Piece {
  const rows = node.children.map((row, index) => {
    const cells = row.children.map((cell) => box(index ? 'cell' : 'headerCell', inside(cell, context)));
    return box('row', cells);
  });
  return box('table', [box('tableHead', rows.slice(0, 1)), box('tableBody', rows.slice(1))]);
}

function piecesOf(node: Nodes, context: Context): Piece | Piece[] {
  const { source, quoteDepth, escapes } = context;
  if (context.depth > MAX_DEPTH) return asWritten(node, context);
  switch (node.type) {
    case 'text':
      return linesWithin(source, placeOf(node), quoteDepth).flatMap((line) => proseRuns(source, line, escapes));
    case 'paragraph':
    case 'heading':
      return box(node.type, inside(node, context));
    case 'blockquote':
      return box(node.type, inside(node, { ...context, quoteDepth: quoteDepth + 1 }));
    case 'emphasis':
    case 'strong':
    case 'delete':
      return emphasis(node, context);
    case 'list':
      return list(node, context);
    case 'inlineCode':
      return inlineCode(node, context);
    case 'code':
      return code(node, context);
    case 'link':
      return link(node, context);
    case 'table':
      return table(node, context);
    case 'break':
      return box('break');
    case 'thematicBreak':
      return box('rule');
    default:
      // HTML, comments, images, references and their definitions.
      return asWritten(node, context);
  }
}

/** The pieces of a block, in the order in which they were written. */
export function layOut(source: string): Piece[] {
  return inside(parseBlock(source), { source, escapes: withEscapesOnly(source), depth: 0, quoteDepth: 0 });
}
