// Tables within a text: Markdown's, lines with tabs between their cells, and columns that spaces keep apart.
import type { Span } from '../span';
import { cellBetween, isAmount, isPlaceholder, type Grid, type GridCell } from './grid';

interface Line extends Span {
  layout: 'pipes' | 'tabs' | 'spaces' | 'prose';
  cells: GridCell[];
}

const RULE = /^[\s|:=_─━+-]+$/;
const SEPARATORS = { pipes: /((?<!\\)\|)/, tabs: /(\t)/, spaces: /( {2,}(?![. ])| *\.{4,} *| *(?:\. ){3,} *| {2,})/ };
const INDENTS = { pipes: /^(?:\s*\|)?/, tabs: /^/, spaces: /^ */ };
const LONGEST_SPACED_LINE = 400;

function layoutOf(line: string): Line['layout'] {
  if (/^\s{0,8}\|| \| /.test(line)) return 'pipes';
  if (line.trimEnd().includes('\t')) return 'tabs';
  return line.length < LONGEST_SPACED_LINE && /\S {2,}\S|\.{4}/.test(line) ? 'spaces' : 'prose';
}

/** Printed tables often set a currency sign, a closing bracket or a per cent sign apart from its number. */
function withSignsJoined(cells: GridCell[]): GridCell[] {
  if (cells.every(({ text }) => text.length > 3)) return cells;
  const joined: GridCell[] = [];
  for (const cell of cells) {
    const last = joined.at(-1);
    const followsSign = last && /^[A-Z]{0,2}\p{Sc}$/u.test(last.text) && /^[(\d—–-]/.test(cell.text);
    const closes = last && /^[)%]+$/.test(cell.text) && /\d\)?$/.test(last.text);
    if (followsSign) joined[joined.length - 1] = { ...cell, start: last.start, text: last.text + cell.text };
    else if (closes) joined[joined.length - 1] = { ...last, end: cell.end, text: last.text + cell.text };
    else joined.push(cell);
  }
  return joined;
}

function lineAt(text: string, start: number, written: string): Line {
  const layout = layoutOf(written);
  const end = start + written.length;
  if (layout === 'prose') return { start, end, layout, cells: [] };
  const from = INDENTS[layout].exec(written)![0].length;
  const cells: GridCell[] = [];
  let at = start + from;
  for (const [column, piece] of written.slice(from).split(SEPARATORS[layout]).entries()) {
    // What the pattern captures, the separators, stands between the cells.
    const cell = column % 2 ? null : cellBetween(text, at, at + piece.length, column / 2);
    if (cell) cells.push(cell);
    at += piece.length;
  }
  return { start, end, layout, cells: withSignsJoined(cells) };
}

const holdsAmount = ({ cells }: Line) => cells.some(({ text }) => isAmount(text) || isPlaceholder(text));

/** Columns that only spaces make. They are where the fullest row of figures has its cells. */
function alignColumns(lines: Line[]): void {
  const fullest = lines.filter(holdsAmount).reduce((a, b) => (b.cells.length > a.cells.length ? b : a));
  const ends = fullest.cells.map(({ end }) => end - fullest.start);
  for (const { cells, start } of lines) {
    if (cells.length === ends.length) {
      cells.forEach((cell, column) => (cell.column = column));
      continue;
    }
    let next = 0;
    for (const [index, cell] of cells.entries()) {
      const isLabel = index === 0 && cell.start - start < ends[0]! && !isAmount(cell.text);
      const distance = (column: number) => Math.abs(ends[column]! - (cell.end - start));
      const lastFree = ends.length - (cells.length - index);
      cell.column = isLabel ? 0 : Math.max(1, next);
      while (!isLabel && cell.column < lastFree && distance(cell.column + 1) < distance(cell.column)) cell.column++;
      next = cell.column + 1;
    }
  }
}

function gridOf(lines: Line[]): Grid[] {
  const isSpaced = lines[0]!.layout === 'spaces';
  // Some people put two spaces after a full stop.
  if (isSpaced && lines.filter(holdsAmount).length < 2) return [];
  if (isSpaced) alignColumns(lines);
  return [{ rows: lines.map(({ cells }) => cells).filter((cells) => cells.length), style: 'printed' }];
}

const LONGEST_SECTION = 100;
const MOST_SECTION_LINES = 2;

/** A short line between two rows, such as "Operating expenses:", is a row with only a label. */
function asRows(text: string, between: Line[], layout: Line['layout']): Line[] | null {
  const isShort = ({ start, end }: Line) => end - start < LONGEST_SECTION && !/\.\s*$/.test(text.slice(start, end));
  if (layout === 'pipes' || between.length > MOST_SECTION_LINES || !between.every(isShort)) return null;
  return between.map((line) => ({ ...line, cells: [cellBetween(text, line.start, line.end, 0) ?? []].flat() }));
}

export function printedGrids(text: string): Grid[] {
  const grids: Grid[] = [];
  let block: Line[] = [];
  let between: Line[] = [];
  function close() {
    if (block.length) grids.push(...gridOf(block));
    block = [];
    between = [];
  }

  for (const { 0: written, index } of text.matchAll(/^.*/gm)) {
    const layout = block[0]?.layout;
    if (!written.trim() && layout === 'pipes') close();
    if (!written.trim() || RULE.test(written)) continue;
    const line = lineAt(text, index, written);
    if (line.layout === 'prose') {
      between.push(line);
      if (between.length > MOST_SECTION_LINES) close();
      continue;
    }
    const sections = between.length ? asRows(text, between, line.layout) : [];
    if (line.layout === layout && sections) block.push(...sections);
    else close();
    block.push(line);
    between = [];
  }
  close();
  return grids;
}
