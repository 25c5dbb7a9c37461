// A page holds Hebrew and Arabic as they are seen, from left to right. Text holds them as they are read.
import { cutWhere } from './words';

const RIGHT_TO_LEFT = /(?=[\p{L}\p{M}])[\u0590-\u08ff]/u;

type Direction = 'left' | 'right' | 'number' | 'neutral';

function directionOf(letter: string): Direction {
  if (RIGHT_TO_LEFT.test(letter)) return 'right';
  if (/\p{L}/u.test(letter)) return 'left';
  return /\p{N}/u.test(letter) ? 'number' : 'neutral';
}

/** A number's separators and signs run with its digits. */
function directionsOf(letters: string[]): Direction[] {
  const own = letters.map(directionOf);
  return own.map((direction, at) => {
    const digitsBeside = [own[at - 1], own[at + 1]].filter((one) => one === 'number').length;
    const isSeparator = digitsBeside === 2 && /^[.,:/٫٬-]$/.test(letters[at]!);
    const isSign = letters[at] === '%' ? own[at - 1] === 'number' : digitsBeside > 0 && /\p{Sc}/u.test(letters[at]!);
    return isSeparator || isSign ? 'number' : direction;
  });
}

/** For each place, the direction of the nearest letter up to it. */
function carried(directions: Direction[]): Direction[] {
  let last: Direction = 'neutral';
  return directions.map((direction) => {
    if (direction === 'left' || direction === 'right') last = direction;
    return last;
  });
}

/** Some programs record a bracket by its looks, which are the opposite of its meaning. */
function withBracketsOpening(text: string): string {
  const brackets = text.match(/[()]/g) ?? [];
  if (brackets[0] !== ')' || brackets.at(-1) !== '(') return text;
  return text.replace(/[()]/g, (bracket) => (bracket === '(' ? ')' : '('));
}

/** `letters` are the glyphs of one cell or line, from left to right. */
export function inReadingOrder(letters: string[]): string {
  const seen = letters.join('');
  if (!RIGHT_TO_LEFT.test(seen)) return seen;
  const directions = directionsOf(letters);
  const count = (direction: Direction) => directions.filter((one) => one === direction).length;
  const main = count('right') >= count('left') ? 'right' : 'left';
  const before = carried(directions);
  const after = carried(directions.toReversed()).reverse();
  const sideOf = (at: number) => (before[at] === after[at] ? before[at] : main);
  const textOf = (places: number[]) => places.map((at) => letters[at]).join('');
  const backwards = (run: number[]) =>
    cutWhere(run, (one, next) => directions[one] !== 'number' || directions[next] !== 'number')
      .map(textOf)
      .reverse()
      .join('');
  const runs = cutWhere([...letters.keys()], (one, next) => sideOf(one) !== sideOf(next));
  const texts = runs.map((run) => (sideOf(run[0]!) === 'right' ? backwards(run) : textOf(run)));
  return withBracketsOpening((main === 'right' ? texts.reverse() : texts).join(''));
}

export const isRightToLeft = (text: string) =>
  [...text].filter((letter) => RIGHT_TO_LEFT.test(letter)).length * 2 > (text.match(/\p{L}/gu)?.length ?? 0);
