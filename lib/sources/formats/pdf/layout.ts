// A page's glyphs as text. A table's row is one line with a tab between its cells, and an empty cell is an empty field.
// Prose has no tabs. A blank line sets a table apart from the next.
import { asCell } from '../extracted';
import { blocksOf, type Block } from './blocks';
import { placeInColumns, type PlacedCell } from './columns';
import { isRightToLeft } from './direction';
import type { Glyph } from './drawing';
import { isFigure, linesOf, most, type Cell, type Line } from './lines';
import { isProse, sectionsOf } from './prose';
import { rowsOf } from './rows';
import { wordsOf } from './words';

function turned(glyph: Glyph, degrees: number): Glyph {
  const cos = Math.cos((degrees * Math.PI) / 180);
  const sin = Math.sin((degrees * Math.PI) / 180);
  return { ...glyph, x: glyph.x * cos + glyph.y * sin, y: glyph.y * cos - glyph.x * sin };
}

/** Text by its direction, the commonest first, each turned so that it runs from left to right. */
function turnedUpright(glyphs: Glyph[]): Glyph[][] {
  const byAngle = new Map<number, Glyph[]>();
  for (const glyph of glyphs) {
    // The lines of a scan are a few degrees off.
    const angle = (Math.round(glyph.angle / 15) * 15 + 360) % 360;
    if (!byAngle.has(angle)) byAngle.set(angle, []);
    byAngle.get(angle)!.push(angle ? turned(glyph, angle) : glyph);
  }
  return [...byAngle.values()].sort((a, b) => b.length - a.length);
}

/** A space would group two numbers' digits, so a row of figures keeps its tabs, and prose gets two spaces. */
function lineText({ cells }: Line): string {
  const texts = cells.map(({ text }) => text);
  if (texts.length > 1 && isRightToLeft(texts.join(''))) texts.reverse();
  if (texts.length > 1 && texts.slice(1).every(isFigure) && texts.filter(isFigure).length > 1) return texts.join('\t');
  return texts.reduce((line, text) => line + (/\d$/.test(line) && /^\d/.test(text) ? '  ' : ' ') + text);
}

const textsOf = (cells: Cell[]) => cells.map(({ text }) => text);

/** Columns of prose that were not drawn one after the other, or a note in the margin, look like a table at first. */
function proseColumns(rows: PlacedCell[][], count: number): PlacedCell[][] | null {
  const cells = rows.flat();
  const columns = Array.from({ length: count }, (_, at) => cells.filter(({ column }) => column === at));
  const isUnbroken = (column: Cell[]) => column.slice(1).every(({ first }, at) => first === column[at]!.last + 1);
  const hasFigures = columns.some((column) => textsOf(column).filter(isFigure).length * 2 > column.length);
  const isByLine = rows.length * count >= cells.length && columns.every(isProse);
  const isAside = rows.length > 1 && columns.some((column) => isProse(column) && isUnbroken(column));
  return !hasFigures && (isByLine || isAside) ? columns : null;
}

function tableText(lines: Line[]): string {
  const rows = rowsOf(placeInColumns(lines));
  const count = most(rows.flat().map(({ column }) => column)) + 1;
  const isMirrored = isRightToLeft(textsOf(rows.flat()).join(''));
  const inOrder = <T>(columns: T[]) => (isMirrored ? columns.toReversed() : columns);
  const prose = proseColumns(rows, count);
  if (prose) return textsOf(inOrder(prose).flat()).join('\n');
  const fieldsOf = (row: PlacedCell[]) => {
    const fields = Array.from({ length: count }, (): string[] => []);
    for (const { column, text } of row) fields[column]!.push(text);
    return fields.map((texts) => asCell(texts.join('\n')));
  };
  return rows.map((row) => inOrder(fieldsOf(row)).join('\t')).join('\n');
}

function blockText({ lines, isTable }: Block, before: Block | undefined): string {
  if (!isTable) return lines.map(lineText).join('\n');
  return (before?.isTable ? '\n' : '') + tableText(lines);
}

export function layOut(glyphs: Glyph[]): string {
  const blocks = turnedUpright(glyphs).map(wordsOf).flatMap(sectionsOf).map(linesOf).flatMap(blocksOf);
  return blocks.map((block, at) => blockText(block, blocks[at - 1])).join('\n');
}
