import type { CriterionResult } from '@/lib/contract/verification';
import type { Mark } from '../markdown/marked-text';

/** The characters of the answer that a result rests on. The last part of a criterion is the one about the answer. */
export function marksOf({ spans, parts }: CriterionResult): Mark[] {
  const passed = parts.at(-1)!.passed;
  return spans.map((span) => ({ ...span, passed, title: passed ? 'This matched' : 'This is not what was expected' }));
}
