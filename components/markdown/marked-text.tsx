import type { ReactNode } from 'react';
import type { Run } from '@/lib/text/markdown/runs';
import { lastAtOrBefore, type Span } from '@/lib/text/span';

/** Characters of a text that decided a verdict. */
export interface Mark extends Span {
  passed: boolean;
  /** Says in words what the colour says. */
  title: string;
  /** Where selecting it leads. */
  href?: string;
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

/** A browser drops control characters, which joins the digits around one, and an override shows 576 as 675. */
const MISLEADING = /[\0-\x08\x0b\x0c\x0e-\x1f\x7f\u202d\u202e]/g;

/** Turns an offset into what was written into an offset into the runs' joined text. */
function offsetsInto(runs: Run[]): (offset: number) => number {
  const starts = runs.map(({ start }) => start);
  const lengthsBefore = [0];
  for (const { text } of runs) lengthsBefore.push(lengthsBefore.at(-1)! + text.length);
  return (offset) => {
    const index = lastAtOrBefore(starts, offset);
    const run = runs[index];
    if (!run) return 0;
    const isEntity = run.text.length !== run.end - run.start;
    const within = isEntity && offset > run.start ? run.text.length : Math.min(offset - run.start, run.text.length);
    return lengthsBefore[index]! + within;
  };
}

/** The text of runs in a row, with the marks that fall on it. Marks are in order. */
export function markRuns(runs: Run[], marks: Mark[]): ReactNode {
  const joined = runs.map(({ text }) => text).join('');
  const text = joined.replace(MISLEADING, '\ufffd');
  const touching = marks.filter(({ start, end }) => start < runs.at(-1)!.end && end > runs[0]!.start);
  if (!touching.length) return text;

  const offsetOf = offsetsInto(runs);
  const nodes: ReactNode[] = [];
  let done = 0;
  for (const mark of touching) {
    const start = Math.max(done, offsetOf(mark.start));
    const end = offsetOf(mark.end);
    if (end <= start) continue;
    nodes.push(
      text.slice(done, start),
      <Highlight key={start} mark={mark}>
        {text.slice(start, end)}
      </Highlight>,
    );
    done = end;
  }
  return [...nodes, text.slice(done)];
}

export const inOrder = (marks: Mark[]): Mark[] => marks.toSorted((a, b) => a.start - b.start);
