// Columns of prose, which are read one after the other, where a table's columns are read across.
import { isRightToLeft } from './direction';
import { isFigure, least, linesOf, most, type Cell, type Line } from './lines';
import type { Word } from './words';

/** Whether cells that stand under each other are running text: long lines, of which many begin inside a sentence. */
export function isProse(cells: Cell[]): boolean {
  const isLong = ({ text }: Cell) => text.split(' ').length >= 3 || /\p{Lo}{8}/u.test(text);
  const long = cells.filter(isLong);
  const goingOn = long.filter(({ text }) => /^[\p{Ll}\p{Lo}]/u.test(text));
  return long.length >= 3 && long.length * 2 >= cells.length && goingOn.length * 4 >= long.length;
}

/** Lists that stand side by side, as in an index, share few baselines. A table's columns share most. */
function areOutOfStep(one: Line[], other: Line[]): boolean {
  const isAlone = (lines: Line[]) => (line: Line) => lines.every(({ y }) => Math.abs(y - line.y) > line.size / 10);
  return [one.filter(isAlone(other)), other.filter(isAlone(one))].every(({ length }) => length >= 8);
}

/** One side is prose or keeps its own step, and the other is not the figures that belong to its lines. */
function areColumns(one: Word[], other: Word[]): boolean {
  const sides = [one, other].map((words) => linesOf(words));
  if (sides.some((lines) => lines.length < 3)) return false;
  const [first, second] = sides.map((lines) => ({
    isProse: isProse(lines.filter(({ cells }) => cells.length === 1).map(({ cells }) => cells[0]!)),
    isFigures: lines.filter(({ cells }) => isFigure(cells[0]!.text)).length * 2 > lines.length,
  }));
  if (!first!.isFigures && !second!.isFigures && areOutOfStep(sides[0]!, sides[1]!)) return true;
  return (first!.isProse && !second!.isFigures) || (second!.isProse && !first!.isFigures);
}

/** If the pen goes up and across before the word `at`: the words that it drew on each side without crossing over. */
function sidesAround(words: Word[], at: number): { start: number; end: number } | null {
  const foot = words[at - 1]!;
  const head = words[at]!;
  if (foot.baseline - head.baseline < Math.min(foot.size, head.size) * 1.8) return null;
  const goesRight = head.left > foot.left;
  const near = (word: Word) => (goesRight ? word.left : -word.right);
  const far = (word: Word) => (goesRight ? word.right : -word.left);
  const isAboveFoot = (word: Word) => word.baseline < foot.baseline + foot.size;
  let end = at;
  while (end < words.length && near(words[end]!) > far(foot)) end++;
  const edge = least(words.slice(at, end).filter(isAboveFoot).map(near));
  let start = at;
  while (start > 0 && far(words[start - 1]!) < edge && isAboveFoot(words[start - 1]!)) start--;
  return end > at ? { start, end } : null;
}

/** Programs draw prose in the order of reading, so a column ends where the pen goes up to the head of the next. */
export function sectionsOf(words: Word[]): Word[][] {
  for (let at = 1; at < words.length; at++) {
    const sides = sidesAround(words, at);
    if (!sides) continue;
    const first = words.slice(sides.start, at);
    const second = words.slice(at, sides.end);
    if (!areColumns(first, second)) continue;
    const top = most([first, second].map((side) => least(side.map(({ baseline }) => baseline))));
    const rest = [...words.slice(0, sides.start), ...words.slice(sides.end)];
    const above = rest.filter(({ baseline }) => baseline < top);
    const below = rest.filter(({ baseline }) => baseline >= top);
    const columns = words[at]!.left > words[at - 1]!.left ? [first, second] : [second, first];
    if (
      isRightToLeft(
        columns
          .flat()
          .flatMap(({ letters }) => letters)
          .join(''),
      )
    )
      columns.reverse();
    return [above, ...columns, below].flatMap(sectionsOf);
  }
  return words.length ? [words] : [];
}
