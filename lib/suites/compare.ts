import type { Case, CaseChange, ChangeKind, Comparison, Score, SkipReason } from '../contract/suites';
import { pairCases, type Pair } from './pair-cases';

const countsOf = ({ verified, trials, cancelled, pending }: Score) => ({ verified, trials, cancelled, pending });

const isUnfinished = ({ cancelled, pending }: Score) => cancelled + pending > 0;

const isFlaky = (now: Score) => now.verified > 0 && now.verified + now.cancelled + now.pending < now.trials;

function whySkipped({ was, isGuess }: Pair, now: Score): SkipReason | null {
  if (!was.has_criteria || !now.has_criteria) return 'no_criteria';
  if (isUnfinished(was) || isUnfinished(now)) return 'unfinished';
  return isGuess ? 'same_name' : null;
}

function changeOf(was: Score, now: Score): ChangeKind | null {
  if (now.verified === 0 && was.verified > 0) return was.verified === was.trials ? 'regressed' : 'worse';
  if (now.verified === now.trials && was.verified < was.trials) return was.verified === 0 ? 'fixed' : 'better';
  return null;
}

export function compareCases(baseline: Score[], current: Case[]): Comparison {
  const pairs = pairCases(baseline, current);
  const lists: Omit<Comparison, 'compared'> = {
    regressed: [],
    worse: [],
    flaky: [],
    better: [],
    fixed: [],
    skipped: [],
  };
  for (const now of current) {
    const pair = pairs.get(now);
    const change: CaseChange = {
      name: now.name,
      model: now.model,
      ...countsOf(now),
      task_id: (now.runs.find(({ status }) => status !== 'verified') ?? now.runs[0])?.id ?? null,
      before: pair ? countsOf(pair.was) : null,
    };
    if (isFlaky(now)) lists.flaky.push(change);
    if (!pair) continue;
    const why = whySkipped(pair, now);
    const kind = changeOf(pair.was, now);
    if (why) lists.skipped.push({ ...change, why });
    else if (kind) lists[kind].push(change);
  }
  return { compared: pairs.size, ...lists };
}
