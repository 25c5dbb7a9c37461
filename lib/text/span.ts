/** A range of UTF-16 offsets; `end` is exclusive. */
export interface Span {
  start: number;
  end: number;
}

export const spanOf = ({ start, end }: Span): Span => ({ start, end });

export const textAt = (text: string, { start, end }: Span): string => text.slice(start, end);

/** Runs a sticky pattern at one offset. With a lookbehind, it reads what stands before that offset. */
export function matchAt(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(text);
}

/** The index of the last of the ascending `offsets` that is not past `offset`, or -1. */
export function lastAtOrBefore(offsets: ArrayLike<number>, offset: number): number {
  let low = 0;
  let high = offsets.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (offsets[middle]! <= offset) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/** The line that holds `offset`, without its line break. */
export function lineAround(text: string, offset: number): Span {
  const end = text.indexOf('\n', offset);
  return { start: offset > 0 ? text.lastIndexOf('\n', offset - 1) + 1 : 0, end: end < 0 ? text.length : end };
}
