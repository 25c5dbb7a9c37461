// Whose judgment a result is, and how far it can be trusted.
import { BUILTIN_JUDGE } from '@/lib/contract/judges';
import type { JudgeIdentity } from '@/lib/contract/judgments';
import { grouped, shorten } from '@/lib/text/wording';

/** The judges of a task's results, each once, as it was in the last attempt. */
export function judgesOf({
  verifications,
}: {
  verifications: { criteria: { judge?: JudgeIdentity }[] }[];
}): JudgeIdentity[] {
  const judges = verifications.flatMap(({ criteria }) => criteria).flatMap(({ judge }) => judge ?? []);
  return [...new Map(judges.map((judge) => [judge.name, judge])).values()];
}

export const judgeInWords = (name: string): string =>
  name === BUILTIN_JUDGE.id ? `Proofrun’s small built-in model (${name})` : `the chat model ${shorten(name, 200)}`;

/** Figures hold only for the revision that they were measured on. */
export function reliabilityOf({ name, revision }: JudgeIdentity): string {
  if (name !== BUILTIN_JUDGE.id) return 'How often it is wrong is not known: Proofrun has not measured it.';
  if (revision === null) return 'It gave no judgment here.';
  const { language, measured } = BUILTIN_JUDGE;
  if (revision !== BUILTIN_JUDGE.revision || !measured.answers)
    return 'How often this revision of it is wrong, and which languages it reads, is not known here.';
  const missed = Math.round(100 - measured.caught);
  return (
    `In a test on ${grouped(measured.answers)} answers, it and the check of figures together let ${missed} in 100 unfaithful ones pass, ` +
    `and refused ${Math.round(measured.refused)} in 100 faithful ones. It reads only ${language}, the language of that test.`
  );
}
