import type { CriterionResult } from '@/lib/contract/verification';
import type { Mark } from '../markdown/marked-text';

export const traceId = (criterion: number, trace: number): string => `trace-${criterion + 1}-${trace + 1}`;

/** The characters that criterion number `index` rests on, in the answer or in a document. Claims are drawn apart. */
export function marksOf(
  { spans, parts, traces }: CriterionResult,
  index: number,
  document: string | null = null,
): Mark[] {
  if (traces) {
    return traces.flatMap(({ span, found, verdict, document: place }, at) =>
      place === document && !verdict
        ? {
            ...span,
            passed: found,
            title: found ? 'Traced: select to see where to' : 'Not traced',
            href: `#${traceId(index, at)}`,
          }
        : [],
    );
  }
  // The last part of a criterion is the one about the answer.
  const passed = parts.at(-1)!.passed;
  return document
    ? []
    : spans.map((span) => ({ ...span, passed, title: passed ? 'This matched' : 'This is not what was expected' }));
}

/** Of every criterion. Where marks overlap the first is drawn, and a failure matters more. */
export const allMarksOf = (results: CriterionResult[], document: string | null = null): Mark[] =>
  results
    .flatMap((result, index) => marksOf(result, index, document))
    .sort((a, b) => Number(a.passed) - Number(b.passed));
