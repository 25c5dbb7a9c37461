import type { StoredCriterion, Verification } from '../contract/verification';
import { definitionOf } from '../verify/criteria/registry';

/** What the executor is told before a recovery. Of the results it takes only reasons and the model's own words. */
export function recoveryFeedback(criteria: StoredCriterion[], verification: Verification): string {
  const complaints = criteria.flatMap((criterion, index) => {
    const { passed, reason, traces } = verification.criteria[index]!;
    if (passed) return [];
    const complaint = definitionOf(criterion).feedback(criterion, reason, traces) ?? '';
    const separator = complaint.includes('\n') ? '\n  ' : ' ';
    return `- ${complaint}${criterion.hint ? `${separator}Hint: ${criterion.hint}` : ''}`;
  });
  return [
    'Your work was checked, and did not pass:',
    ...new Set(complaints),
    'Put this right now: call a tool if that is needed, but repeat no action that succeeded. Then answer my first message again, in full. The earlier answer no longer counts.',
  ].join('\n');
}
