import { Fragment, type ReactNode } from 'react';
import type { Run } from '@/lib/text/markdown/runs';
import { lastAtOrBefore, textAt, type Span } from '@/lib/text/span';
import { ClaimTag, ClaimWords, type ClaimMark } from './claim-mark';

/** Characters of a text that decided a verdict. */
export interface Mark extends Span {
  passed: boolean;
  /** Says in words what the colour says. */
  title: string;
  /** Where selecting it leads. */
  href?: string;
}

/** All that is marked in a text, in order. A mark is drawn over the claim that holds it. */
export interface Marking {
  marks: Mark[];
  claims: ClaimMark[];
  /** Nothing in a link can be selected by itself. */
  isInLink?: boolean;
}

function Highlight({ mark, isInLink, children }: { mark: Mark; isInLink?: boolean; children: ReactNode }) {
  const tone = mark.passed ? 'bg-pass-soft text-pass' : 'bg-fail-soft text-fail decoration-wavy';
  return (
    <mark
      title={mark.title}
      data-passed={mark.passed}
      className={`rounded-sm px-0.5 font-medium underline decoration-1 underline-offset-4 ${tone}`}
    >
      {mark.href && !isInLink ? <a href={mark.href}>{children}</a> : children}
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

/** Cuts a range into the stretches that each item covers, and those between. Where two overlap, the first has it. */
function stretchesOf<Item>(range: Span, placed: (Span & { item: Item })[]): (Span & { item?: Item })[] {
  const stretches: (Span & { item?: Item })[] = [];
  let done = range.start;
  for (const { item, ...span } of placed) {
    const start = Math.max(done, span.start);
    const end = Math.min(range.end, span.end);
    if (end <= start) continue;
    stretches.push({ start: done, end: start }, { start, end, item });
    done = end;
  }
  return [...stretches, { start: done, end: range.end }].filter(({ start, end }) => end > start);
}

export const overlaps = (a: Span, b: Span): boolean => a.start < b.end && a.end > b.start;

/** The text of runs in a row, with what is marked in it. A claim's tag follows its end. */
export function markRuns(runs: Run[], { marks, claims, isInLink }: Marking): ReactNode {
  const joined = runs.map(({ text }) => text).join('');
  const text = joined.replace(MISLEADING, '\ufffd');
  if (!marks.length && !claims.length) return text;

  const written = { start: runs[0]!.start, end: runs.at(-1)!.end };
  const offsetOf = offsetsInto(runs);
  const place = <Item extends Span>(items: Item[]) =>
    items
      .filter((item) => overlaps(item, written))
      .map((item) => ({ item, start: offsetOf(item.start), end: offsetOf(item.end) }));
  const placedMarks = place(marks);

  function draw({ item: mark, ...span }: Span & { item?: Mark }, claim?: ClaimMark): ReactNode {
    const shared = { isInLink, children: textAt(text, span) };
    if (mark) return <Highlight key={span.start} mark={mark} {...shared} />;
    return claim ? <ClaimWords key={span.start} claim={claim} {...shared} /> : shared.children;
  }
  return stretchesOf({ start: 0, end: text.length }, place(claims)).map(({ item: claim, ...span }) => (
    <Fragment key={span.start}>
      {stretchesOf(span, placedMarks).map((stretch) => draw(stretch, claim))}
      {claim && claim.end <= written.end && !isInLink && <ClaimTag claim={claim} />}
    </Fragment>
  ));
}

export const inOrder = <Item extends Span>(items: Item[]): Item[] => items.toSorted((a, b) => a.start - b.start);
