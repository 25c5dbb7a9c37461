import { describeCriterion } from '../../contract/criterion-guide';
import type { Case } from '../../contract/suites';
import type { Task } from '../../contract/task';
import { reasonInWords } from '../../contract/words';
import { shorten } from '../../text/wording';

export type Run = Case['runs'][number] & { title: string; model: string };

export const runsOf = (cases: Case[]): Run[] =>
  cases.flatMap(({ name, model, trials, runs }) =>
    runs.map((run, index) => ({
      ...run,
      model,
      title: shorten(name.trim(), 200) + (trials > 1 ? ` (trial ${index + 1})` : ''),
    })),
  );

/** Why a task was not verified, a line for each cause. */
export function explain({ status, execution, verifications, requirements }: Task): string[] {
  if (status === 'unverified') return ['Nothing was checked: the task has no criteria.'];
  const failures = (verifications.at(-1)?.criteria ?? []).flatMap(({ passed, reason, explanation }, index) =>
    passed ? [] : `${describeCriterion(requirements.criteria[index]!)}: ${reason}. ${explanation}`,
  );
  const ending = [execution.reason && `${reasonInWords(execution.reason)} (${execution.reason}).`, execution.detail]
    .filter(Boolean)
    .join(' ');
  return ending ? [...failures, ending] : failures;
}
