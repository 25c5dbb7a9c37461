import type { Case, Score } from '../contract/suites';

export interface Pair {
  was: Score;
  /** Several earlier cases of this name fared differently, and only its result speaks for this one. */
  isGuess: boolean;
}

type Key = (score: Score) => string;

const hasOneModel = (cases: Score[]) => cases.every(({ model }) => model === cases[0]!.model);

function resultOf({ verified, trials }: Score): string {
  if (verified === 0) return 'none';
  return verified === trials ? 'all' : 'some';
}

function groupBy(scores: Iterable<Score>, keyOf: Key): Map<string, Score[]> {
  const groups = new Map<string, Score[]>();
  for (const score of scores) {
    const key = keyOf(score);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)!.push(score);
  }
  return groups;
}

/**
 * Finds each case's earlier self, by name and model. With one model on each side, by name alone: that is how a new model
 * is tried. Cases of one name meet by their tasks, and failing that so as to claim the fewest changes.
 */
export function pairCases(baseline: Score[], current: Case[]): Map<Case, Pair> {
  const byModel = !(hasOneModel(baseline) && hasOneModel(current));
  const nameOf: Key = ({ name, model }) => JSON.stringify([name, byModel && model]);
  const taskOf: Key = (score) => `${nameOf(score)} ${score.digest}`;
  const unpaired = new Set(baseline);
  const pairs = new Map<Case, Pair>();

  function pairBy(keyOf: Key, doubtfulNames = new Set<string>()): void {
    const waiting = groupBy([...unpaired].reverse(), keyOf);
    for (const now of current.filter((one) => !pairs.has(one))) {
      const was = waiting.get(keyOf(now))?.pop();
      if (!was) continue;
      unpaired.delete(was);
      pairs.set(now, { was, isGuess: doubtfulNames.has(nameOf(now)) });
    }
  }

  pairBy((score) => `${taskOf(score)} ${resultOf(score)}`);
  pairBy(taskOf);
  const mixed = [...groupBy(unpaired, nameOf)].filter(([, scores]) => new Set(scores.map(resultOf)).size > 1);
  pairBy((score) => `${nameOf(score)} ${resultOf(score)}`, new Set(mixed.map(([name]) => name)));
  pairBy(nameOf);
  return pairs;
}
