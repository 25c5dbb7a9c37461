import type { CriterionResult, Trace } from '@/lib/contract/verification';
import { STANDINGS, type Standing } from '../markdown/claim-mark';

/** A claim, with what its judge made of it. */
export interface JudgedClaim {
  trace: Trace;
  standing: Standing;
  judge?: string;
}

export const WORST_FIRST = Object.keys(STANDINGS) as Standing[];

/** Undefined for a figure or a quote. */
export function standingOf({
  verdict,
  doubtful,
}: Pick<Trace, 'verdict'> & { doubtful?: boolean }): Standing | undefined {
  return verdict === 'supported' && doubtful ? 'doubtful' : verdict;
}

/** A claim's text is cut from Markdown, and may hold the marks of bold words. `2**3` keeps its own. */
export const wordsOfClaim = ({ text }: Trace): string => text.replace(/(?<![\p{L}\d)])\*\*|\*\*(?![\p{L}\d(])/gu, '');

const rankOf = ({ standing }: JudgedClaim) => WORST_FIRST.indexOf(standing);

/** The claims of the answer or of a document. Where judges differ, the worst verdict is the one that counts. */
export function claimsIn(results: CriterionResult[], document: string | null): JudgedClaim[] {
  const byStart = new Map<number, JudgedClaim>();
  for (const { traces = [], judge } of results) {
    for (const trace of traces) {
      const standing = standingOf(trace);
      if (!standing || trace.document !== document) continue;
      const claim = { trace, standing, judge: judge?.name };
      const earlier = byStart.get(trace.span.start);
      if (!earlier || rankOf(claim) < rankOf(earlier)) byStart.set(trace.span.start, claim);
    }
  }
  return [...byStart.values()];
}
