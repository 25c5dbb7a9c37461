import type { Evidence } from '../../contract/evidence';
import type { Case } from '../../contract/suites';
import type { Task } from '../../contract/task';
import { counted, quote, shorten } from '../../text/wording';
import { describeCriterion, reasonInWords } from '../../verify/words';

export type Run = Case['runs'][number] & { title: string; model: string };

const LAST_CALLS = 5;

export const runsOf = (cases: Case[]): Run[] =>
  cases.flatMap(({ name, model, trials, runs }) =>
    runs.map((run, index) => ({
      ...run,
      model,
      title: shorten(name.trim(), 200) + (trials > 1 ? ` (trial ${index + 1})` : ''),
    })),
  );

function causesOf({ status, execution, verifications, requirements }: Task): string[] {
  if (status === 'unverified') return ['Nothing was checked: the task has no criteria.'];
  const failures = (verifications.at(-1)?.criteria ?? []).flatMap(({ passed, reason, explanation }, index) =>
    passed ? [] : `${describeCriterion(requirements.criteria[index]!)}: ${reason}. ${explanation}`,
  );
  const ending = [execution.reason && `${reasonInWords(execution.reason)} (${execution.reason}).`, execution.detail]
    .filter(Boolean)
    .join(' ');
  return ending ? [...failures, ending] : failures;
}

function describeCall({ tool, input, ok, error }: Evidence): string {
  const outcome = ok ? 'ok' : ok === null ? 'outcome unknown' : `failed: ${shorten(error ?? '', 160)}`;
  return `Called ${tool} ${shorten(JSON.stringify(input), 160)}: ${outcome}`;
}

/** A log in CI has no page to open, so it says what the model did too. */
function conductOf({ evidence, answer }: Task): string[] {
  const calls = evidence.filter(({ origin }) => origin === 'executor');
  const earlier = calls.length - LAST_CALLS;
  return [
    ...(earlier > 0 ? [`… ${counted(earlier, 'earlier call')}`] : []),
    ...calls.slice(-LAST_CALLS).map(describeCall),
    ...(answer === null ? [] : [`Answered ${quote(answer.trim(), 300)}`]),
  ];
}

/** Why a task was not verified: a line for each cause, then the model's last calls and its answer. */
export const explain = (task: Task): string[] => [...causesOf(task), ...conductOf(task)];
