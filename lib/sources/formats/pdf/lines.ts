// Words into lines, and each line into the cells that gaps set apart. Whether they make a table is decided later.
import { raised } from '../extracted';
import { inReadingOrder } from './direction';
import { cutWhere, WORD_GAP, type Word } from './words';

export type Extent = { left: number; right: number };

export interface Cell extends Extent {
  text: string;
  /** Where its first and last words come in the order of drawing. */
  first: number;
  last: number;
}

export interface Line {
  cells: Cell[];
  y: number;
  size: number;
}

/** A wider gap, in ems, is more than a space. */
const CELL_GAP = 0.8;

const CURRENCY = /^[(\-−]?(?:[A-Z]{0,2}\p{Sc})\(?$/u;
const CLOSER = /^(?:\)|\)?\s?%\)?)$/;
const LIST_MARK = /^(?:[•◦▪■●○‣·*–☐☒-]|\(?(?:\d{1,2}|[a-z]|[ivx]{2,4})[.)])$/;
const UNSPACED_SCRIPT = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\u3000-\u303f\uff00-\uffef]/u;

/** A number with its signs, or the dash or "n/a" that stands for one. */
export const isFigure = (text: string) =>
  /^(?:[A-Z]{0,3}[^\p{L}\d]*\d[^\p{L}]*\p{L}{0,3}\)?|\p{Sc}? ?[-–—]+ ?%?|n\/?[am])$/u.test(text);

export const overlaps = (one: Extent, other: Extent) => one.left < other.right && one.right > other.left;
export const least = (values: number[]) => values.reduce((a, b) => Math.min(a, b), Infinity);
export const most = (values: number[]) => values.reduce((a, b) => Math.max(a, b), -Infinity);

const textOf = (word: Word) => word.letters.join('');
const gapBetween = (one: Word, next: Word) => (next.left - one.right) / Math.max(one.size, next.size);

/** The dots that lead the eye from a label to its figure. Three are an ellipsis, and stay. */
function withoutLeaders(words: Word[]): Word[] {
  const isDots = (word: Word) => /^[.·…_]+$/.test(textOf(word));
  const isLeader = (group: Word[]) => isDots(group[0]!) && group.map(textOf).join('').length > 4;
  return cutWhere(words.flatMap(cutAtLeader), (one, next) => isDots(one) !== isDots(next))
    .filter((group) => !isLeader(group))
    .flat();
}

function cutAtLeader(word: Word): Word[] {
  if (!/[.·…_]{5}/.test(textOf(word))) return [word];
  const isDot = (letter = '') => /^[.·…_]$/.test(letter);
  const { letters } = word;
  const inLeader = (at: number) => isDot(letters[at]) && (isDot(letters[at - 1]) || isDot(letters[at + 1]));
  const groups = cutWhere([...letters.keys()], (one, next) => inLeader(one) !== inLeader(next));
  // A dot is about half as wide as a letter.
  const widths = groups.map((group) => group.length * (inLeader(group[0]!) ? 0.5 : 1));
  const unit = (word.right - word.left) / widths.reduce((a, b) => a + b);
  let right = word.left;
  return groups.map((group, at) => {
    const left = right;
    right += widths[at]! * unit;
    return { ...word, letters: group.map((index) => letters[index]!), left, right };
  });
}

/** Justified text stretches all its spaces alike, and has words in lower case. Digits are never joined on this ground. */
function isJustified(words: Word[]): boolean {
  const gaps = words.slice(1).map((next, at) => gapBetween(words[at]!, next));
  const spaces = gaps.filter((gap) => gap > WORD_GAP);
  const inLowerCase = words.filter((word) => /^\p{Ll}/u.test(textOf(word)));
  if (spaces.length < 2 || most(spaces) > Math.min(4, least(spaces) * 1.1)) return false;
  if (/\d \d/.test(words.map(textOf).join(' '))) return false;
  const hasDrawnSpaces = words.slice(1).every(({ follows }) => follows === 'space');
  return inLowerCase.length * (hasDrawnSpaces ? 5 : 2) >= words.length;
}

/** `drawsSpaces`: the page draws its spaces, so that a gap without one is no space. */
function areApart(one: Word, next: Word, drawsSpaces: boolean): boolean {
  const gap = gapBetween(one, next);
  const before = textOf(one);
  const after = textOf(next);
  if (gap < -0.5 && next.order !== one.order + 1) return true;
  if (gap < WORD_GAP) return false;
  if (gap > CELL_GAP) return gap > 1.5 || !/\p{L}[.,;:?!]["”)]?$/u.test(before) || !/^["“(]?\p{L}/u.test(after);
  const isInOrder = Math.abs(next.order - one.order) === 1;
  const follows = (next.order > one.order ? next : one).follows;
  if (follows === 'space' && isInOrder) return false;
  // Where no space is drawn, only a thin one groups digits.
  if (/\d$/.test(before) && /^\d/.test(after) && gap > 0.25) return true;
  if (isFigure(before) && isFigure(after)) return follows === 'nothing' || !isInOrder || gap > 0.45;
  const isEvenlySet = one.size === next.size && !UNSPACED_SCRIPT.test(before + after);
  return drawsSpaces && isEvenlySet && gap > (follows === 'nothing' && isInOrder ? 0.17 : 0.45);
}

function isRaisedOver(word: Word, neighbour: Word | undefined): boolean {
  if (!neighbour || Math.max(gapBetween(word, neighbour), gapBetween(neighbour, word)) > 0.5) return false;
  return word.size < neighbour.size * 0.85 && neighbour.y - word.y > neighbour.size * 0.15;
}

const isSignApart = (before: string, after: string) =>
  (/\d%?$/.test(before) && /^%?\)%?$/.test(after)) || (/^(?:\$?\(|\(?\$)$/.test(before) && /^\(?\d/.test(after));

function cellOf(words: Word[]): Cell {
  const letters = words.flatMap((word, at) => {
    const before = words[at - 1];
    const isRaised = isRaisedOver(word, before) || isRaisedOver(word, words[at + 1]);
    const own = isRaised ? [raised(textOf(word))] : word.letters;
    if (!before || isSignApart(textOf(before), textOf(word))) return own;
    const gap = gapBetween(before, word);
    const hasSpace = word.follows === 'space' && word.order === before.order + 1 && gap > 0.03;
    return gap >= WORD_GAP || hasSpace ? [' ', ...own] : own;
  });
  const orders = words.map(({ order }) => order);
  const right = most(words.map((word) => word.right));
  return { text: inReadingOrder(letters), left: words[0]!.left, right, first: least(orders), last: most(orders) };
}

const joined = (one: Cell, next: Cell, text: string): Cell => ({
  text,
  left: Math.min(one.left, next.left),
  right: Math.max(one.right, next.right),
  first: Math.min(one.first, next.first),
  last: Math.max(one.last, next.last),
});

/** Accounts set "$" at the left of its column, and let ")" and "%" hang to the right of it. */
function withSignsJoined(cells: Cell[], size: number): Cell[] {
  const result: Cell[] = [];
  for (const cell of cells) {
    const before = result.at(-1);
    const isSigned = before && (CURRENCY.test(before.text) || before.text === '(') && isFigure(cell.text);
    const isClosed = before && isFigure(before.text) && cell.left - before.right < size * 2 && isSuffix(before, cell);
    if (isSigned || isClosed) {
      // The sign may reach into the next column, so the cell keeps the figure's place.
      const { left, right } = isSigned ? cell : before;
      result[result.length - 1] = { ...joined(before, cell, before.text + cell.text), left, right };
    } else result.push(cell);
  }
  return result;
}

const isSuffix = (figure: Cell, { text }: Cell) => CLOSER.test(text) && !(text === '%' && figure.text.endsWith('%'));

/** The next column's "$" may stand closer to a figure than to its own. A "€" after the line's last figure is a suffix. */
function cutBeforeCurrency(groups: Word[][]): Word[][] {
  const trails = (group: Word[] = []) => group.length > 1 && CURRENCY.test(textOf(group.at(-1)!));
  if (trails(groups.findLast((group) => group.some((word) => /\d/.test(textOf(word)))))) return groups;
  return groups.flatMap((group, at) => {
    const next = groups[at + 1]?.[0];
    const isPrefix = trails(group) && next && isFigure(textOf(next)) && textOf(group.at(-1)!).includes('$');
    return isPrefix ? [group.slice(0, -1), group.slice(-1)] : [group];
  });
}

function cellsOf(words: Word[], size: number, drawsSpaces: boolean): Cell[] {
  if (isJustified(words)) return [cellOf(words)];
  const groups = cutWhere(words, (one, next) => areApart(one, next, drawsSpaces));
  const cells = withSignsJoined(cutBeforeCurrency(groups).map(cellOf), size);
  const [mark, item, ...rest] = cells;
  if (!item || !LIST_MARK.test(mark!.text) || isFigure(item.text) || item.left - mark!.right > size * 3) return cells;
  return [joined(mark!, item, `${mark!.text} ${item.text}`), ...rest];
}

/** From top to bottom. */
export function linesOf(words: Word[]): Line[] {
  const drawsSpaces = words.filter(({ follows }) => follows === 'space').length > words.length / 20;
  const rows: Word[][] = [];
  for (const word of words.toSorted((a, b) => a.baseline - b.baseline)) {
    const row = rows.at(-1) ?? [];
    const [first] = row;
    const drop = word.baseline - (first?.baseline ?? -Infinity);
    const isMark = ({ letters, size }: Word) => letters.length <= 3 && size < word.size * 0.85;
    // The first word of a row gives its baseline, so it must not be a raised mark.
    if (drop < word.size * 0.5 && row.every(isMark)) row.unshift(word);
    else if (first && drop < Math.min(first.size, word.size) * 0.45) row.push(word);
    else rows.push([word]);
  }
  return rows.flatMap((row) => {
    const kept = withoutLeaders(row.toSorted((a, b) => a.left - b.left));
    if (!kept.length) return [];
    const size = most(kept.map((word) => word.size));
    return [{ cells: cellsOf(kept, size, drawsSpaces), y: row[0]!.baseline, size }];
  });
}
