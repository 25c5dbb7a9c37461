import type { StoredCriterion, Verification } from '../contract/verification';
import { definitionOf } from '../verify/criteria/registry';

/** What the executor is told before a recovery. It takes only the reasons from the results, never an explanation. */
export function recoveryFeedback(criteria: StoredCriterion[], verification: Verification): string {
  const complaints = criteria.flatMap((criterion, index) => {
    const { passed, reason } = verification.criteria[index]!;
    if (passed) return [];
    const hint = criterion.hint ? ` Hint: ${criterion.hint}` : '';
    return `- ${definitionOf(criterion).feedback(criterion, reason)}${hint}`;
  });
  return [
    'Your work was checked, and did not pass:',
    ...new Set(complaints),
    'Put this right now: call a tool if that is needed, but repeat no action that succeeded. Then answer my first message again, in full. The earlier answer no longer counts.',
  ].join('\n');
}
