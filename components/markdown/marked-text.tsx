import type { ReactNode } from 'react';
import type { Span } from '@/lib/text/span';

/** Characters of a text that decided a verdict. */
export interface Mark extends Span {
  passed: boolean;
  /** Says in words what the colour says. */
  title: string;
  /** Where selecting it leads. */
  href?: string;
}

const ESCAPE_OR_ENTITY = /^(?:\\[!-/:-@[-`{-~]|&#?\w{1,31};)/;
const DROPPED = /[\s>\\\0]/;

/** For each character of `value`, its offset in `source`, of which Markdown dropped escapes, entities and prefixes. */
function alignment(value: string, source: string, span: Span, isCode: boolean): number[] {
  let [at, offset] = [span.start, span.start];
  return Array.from({ length: value.length }, (_, index) => {
    for (let next = at; next < span.end; next++) {
      const written = isCode ? undefined : ESCAPE_OR_ENTITY.exec(source.slice(next, next + 40))?.[0];
      // An unknown entity stays as it was written.
      const isDecoded = written && (written === '&amp;' || written[0] === '\\' || !value.startsWith(written, index));
      // One entity can stand for a character of two code units.
      if (isDecoded && /[\udc00-\udfff]/.test(value[index]!)) break;
      if (isDecoded || source[next] === value[index]) {
        [offset, at] = [next, next + (isDecoded ? written.length : 1)];
        break;
      }
      if (!DROPPED.test(source[next]!)) break;
    }
    return offset;
  });
}

function Highlight({ mark, children }: { mark: Mark; children: ReactNode }) {
  const tone = mark.passed ? 'bg-pass-soft text-pass' : 'bg-fail-soft text-fail decoration-wavy';
  return (
    <mark
      title={mark.title}
      data-passed={mark.passed}
      className={`rounded-sm px-0.5 font-medium underline decoration-1 underline-offset-4 ${tone}`}
    >
      {mark.href ? <a href={mark.href}>{children}</a> : children}
    </mark>
  );
}

/** `value`, which was written at `span` of `source`, with the marks that fall on it. Marks are in order. */
export function markText(value: string, source: string, span: Span, marks: Mark[], isCode = false): ReactNode {
  const touching = marks.filter(({ start, end }) => start < span.end && end > span.start);
  if (!touching.length) return value;
  const offsets = value === source.slice(span.start, span.end) ? null : alignment(value, source, span, isCode);
  const indexOf = (offset: number) => {
    const index = offsets ? offsets.findIndex((one) => one >= offset) : Math.max(0, offset - span.start);
    return index < 0 ? value.length : index;
  };

  const pieces: ReactNode[] = [];
  let done = 0;
  for (const mark of touching) {
    const [start, end] = [Math.max(done, indexOf(mark.start)), indexOf(mark.end)];
    if (end <= start) continue;
    pieces.push(
      value.slice(done, start),
      <Highlight key={start} mark={mark}>
        {value.slice(start, end)}
      </Highlight>,
    );
    done = end;
  }
  return [...pieces, value.slice(done)];
}

export const inOrder = (marks: Mark[]): Mark[] => marks.toSorted((a, b) => a.start - b.start);
