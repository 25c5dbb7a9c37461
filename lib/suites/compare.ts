import type { Case, CaseChange, Comparison, Score } from '../contract/suites';

/** Cases of one name are told apart by their order. */
function keyed<T extends Score>(cases: T[], byModel: boolean): Map<string, T> {
  const seen = new Map<string, number>();
  return new Map(
    cases.map((one) => {
      const name = JSON.stringify([one.name, byModel && one.model]);
      seen.set(name, (seen.get(name) ?? 0) + 1);
      return [`${name}${seen.get(name)}`, one];
    }),
  );
}

const hasOneModel = (cases: Score[]) => cases.every(({ model }) => model === cases[0]!.model);

/** Cases meet by name and model. With one model on each side, by name alone: that is how a new model is tried. */
export function compareCases(baseline: Score[], current: Case[]): Comparison {
  const byModel = !(hasOneModel(baseline) && hasOneModel(current));
  const earlier = keyed(baseline, byModel);
  const comparison: Comparison = { compared: 0, regressed: [], flaky: [], fixed: [] };
  for (const [key, { name, model, verified, trials, runs }] of keyed(current, byModel)) {
    const was = earlier.get(key);
    const change: CaseChange = {
      name,
      model,
      verified,
      trials,
      task_id: (runs.find(({ status }) => status !== 'verified') ?? runs[0])?.id ?? null,
      before: was ? { verified: was.verified, trials: was.trials } : null,
    };
    const isJudged =
      runs.filter(({ status }) => !['queued', 'running', 'cancelled'].includes(status)).length === trials;
    if (was) comparison.compared++;
    if (!isJudged) continue;
    if (verified > 0 && verified < trials) comparison.flaky.push(change);
    else if (was && was.verified === was.trials && verified === 0) comparison.regressed.push(change);
    else if (was?.verified === 0 && verified === trials) comparison.fixed.push(change);
  }
  return comparison;
}
