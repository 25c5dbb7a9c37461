// What a run must reach for the command to succeed.
import type { Comparison } from '../../contract/suites';
import { counted, grouped, listed } from '../../text/wording';
import type { Results } from './execute';

type Verdict = [succeeded: boolean, why: string];

function allVerified({ results }: Results): Verdict {
  const [verified, total] = results.reduce(
    ([some, all], { counts, total }) => [some + (counts.verified ?? 0), all + total],
    [0, 0],
  );
  return [verified === total, `${grouped(verified)} of ${counted(total, 'run')} verified.`];
}

function reachesRate({ results }: Results, rate: number): Verdict {
  // A model with nothing to check has no rate, and reaches none. The margin is for sums of doubles.
  const below = results.filter(({ pass_hat_k }) => !((pass_hat_k[1] ?? NaN) >= rate - 1e-9)).map(({ model }) => model);
  return below.length
    ? [false, `pass^1 does not reach ${rate} on ${listed(below)}.`]
    : [true, `pass^1 is at least ${rate} on every model.`];
}

function holdsBaseline({ compared, regressed, skipped }: Comparison): Verdict {
  if (!compared) return [false, 'No case has the name and model of one in the baseline, so nothing was compared.'];
  if (skipped.length === compared) return [false, 'Every case was skipped, so nothing was compared.'];
  return regressed.length ? [false, `${counted(regressed.length, 'case')} regressed.`] : [true, 'No case regressed.'];
}

/** Every stated bar must be met. With none, every run must be verified. A cancelled run proves nothing either way. */
export function judgeResults(results: Results, rate: number | undefined, comparison: Comparison | undefined): Verdict {
  if (results.results.some(({ counts }) => counts.cancelled))
    return [false, 'It was cancelled before every run had ended.'];
  const bars = [
    ...(rate === undefined ? [] : [reachesRate(results, rate)]),
    ...(comparison ? [holdsBaseline(comparison)] : []),
  ];
  return bars.length ? [bars.every(([met]) => met), bars.map(([, why]) => why).join(' ')] : allVerified(results);
}
