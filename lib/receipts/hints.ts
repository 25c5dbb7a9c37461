import type { FullPredicate } from '../contract/receipt';

/** The sender's hints that the model heard: those of the criteria that failed in an attempt which another followed. */
export function hintsGiven({
  criteria,
  attempts,
  verifications,
}: Pick<FullPredicate, 'criteria' | 'attempts' | 'verifications'>): string[] {
  const retried = verifications.filter(({ attempt }) => attempt < attempts.length);
  return criteria.flatMap(({ hint }, index) =>
    hint && retried.some((verification) => verification.criteria[index]?.passed === false) ? [hint] : [],
  );
}
