import { lastAtOrBefore, type Span } from './span';

export interface Edit extends Span {
  text: string;
}

/** A rewritten text that can say where any part of it stood in the original. */
export interface MappedText {
  text: string;
  toSource(span: Span): Span;
}

export const unmapped = (text: string): MappedText => ({ text, toSource: (span) => span });

/** Applies edits that are in order and do not overlap. Only those that move offsets are remembered. */
export function applyEdits(source: MappedText, edits: Iterable<Edit>): MappedText {
  const moves: Edit[] = [];
  const starts: number[] = [];
  let text = '';
  let copiedTo = 0;
  for (const edit of edits) {
    text += source.text.slice(copiedTo, edit.start);
    if (edit.text.length !== edit.end - edit.start) {
      moves.push(edit);
      starts.push(text.length);
    }
    text += edit.text;
    copiedTo = edit.end;
  }

  const characterAt = (offset: number): Span => {
    const index = lastAtOrBefore(starts, offset);
    const move = moves[index];
    const past = move ? offset - starts[index]! - move.text.length : offset;
    if (move && past < 0) return move;
    const start = (move?.end ?? 0) + past;
    return { start, end: start + 1 };
  };
  return {
    text: text + source.text.slice(copiedTo),
    toSource: ({ start, end }) => source.toSource({ start: characterAt(start).start, end: characterAt(end - 1).end }),
  };
}

export function rewrite(source: MappedText, pattern: RegExp, replace: (match: RegExpExecArray) => string): MappedText {
  function* edits() {
    for (const match of source.text.matchAll(pattern)) {
      yield { start: match.index, end: match.index + match[0].length, text: replace(match) };
    }
  }
  return applyEdits(source, edits());
}
