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

const ENTITY = /^&#?\w{1,31};/;

/** For each character of `value`, its offset in `source`, of which Markdown dropped escapes, entities and prefixes. */
function alignment(value: string, source: string, from: number): number[] {
  let at = from;
  return Array.from({ length: value.length }, (_, index) => {
    const entity = source[at] === '&' ? ENTITY.exec(source.slice(at, at + 40))?.[0] : undefined;
    const isDecoded = entity !== undefined && !value.startsWith(entity, index);
    const found = isDecoded ? at : source.indexOf(value[index]!, at);
    const isNear = found >= 0 && !/\w/.test(source.slice(at, Math.min(found, at + 40)));
    const offset = isNear ? found : at;
    at = offset + (isDecoded ? entity.length : 1);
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
export function markText(value: string, source: string, span: Span, marks: Mark[]): ReactNode {
  const touching = marks.filter(({ start, end }) => start < span.end && end > span.start);
  if (!touching.length) return value;
  const offsets = value === source.slice(span.start, span.end) ? null : alignment(value, source, span.start);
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
