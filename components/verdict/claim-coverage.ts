// What the line beside a verdict says of the claims.
import type { Trace } from '@/lib/contract/verification';
import { counted, grouped, listed } from '@/lib/text/wording';
import { MAX_TRACES } from '@/lib/verify/tracing/report';

interface Result {
  reason: string;
  parts?: unknown[];
  traces?: Trace[];
}

const VERDICTS = ['contradicted', 'unsupported', 'supported'] as const;

const LEFT_OPEN = 'Whether the sources are right, or anything was left out, was not checked.';

const UNCOUNTED: Record<string, string> = {
  claim_contradicted: 'A model judged at least one statement to be contradicted by the sources.',
  claim_unsupported: 'A model judged at least one statement to be unsupported by the sources.',
};

function judged({ reason, parts, traces }: Result): string {
  if (!traces || !parts?.length)
    return UNCOUNTED[reason] ?? 'A model judged no statement to be unsupported; how many there were is not shown.';
  if (!traces.length) return 'There was no statement to judge.';
  const statements = (traces.length >= MAX_TRACES ? 'at least ' : '') + counted(traces.length, 'statement');
  if (traces.every(({ found }) => found)) return `A model judged ${statements} to follow from the sources.`;
  if (traces.every(({ excerpt }) => !excerpt)) return `Nothing that was read bears on ${statements}.`;
  const counts = VERDICTS.flatMap((verdict) => {
    const count = traces.filter((trace) => trace.verdict === verdict).length;
    return count ? `${grouped(count)} ${verdict}` : [];
  });
  return `A model judged ${statements}: ${listed(counts)}.`;
}

/** Lower is worse. */
function rankOf({ reason }: Result): number {
  const failures = ['judge_failed', ...Object.keys(UNCOUNTED)];
  return failures.includes(reason) ? failures.indexOf(reason) : failures.length;
}

/** Criteria of this kind judge the same statements, so the strictest speaks for all. */
export function claimCoverage(results: Result[]): string {
  const worst = results.reduce((one, next) => (rankOf(next) < rankOf(one) ? next : one));
  if (worst.reason === 'judge_failed') return 'The judge failed, so what the sentences mean was not fully checked.';
  return `${judged(worst)} ${LEFT_OPEN}`;
}
