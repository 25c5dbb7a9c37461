// Picks the source's date, time or identifier that a failed one nearly was.
import type { Span } from '../../../text/span';
import type { Claim, Stated } from './mentions';

const REACH = 50;
const MOST_CANDIDATES = 2000;
/** For all claims together, so that many failures against a long source stay quick. */
const MOST_COMPARISONS = 50_000;

const CLAUSE_END = /[.;!?] |\n/;

/** The words of its clause on either side of `span`. */
function wordsNear(text: string, { start, end }: Span): Set<string> {
  const before = text.slice(Math.max(0, start - REACH), start).split(CLAUSE_END);
  const after = text.slice(end, end + REACH).split(CLAUSE_END);
  return new Set(`${before.at(-1)} ${after[0]}`.toLowerCase().match(/\p{L}{4,}/gu));
}

/** Prefers the candidate that shares the claim's words, and is most like it. A shared word counts 2. */
export function nearestFinder<Value>(claimCount: number, likeness: (claimed: Value, stated: Value) => number) {
  const most = Math.min(MOST_CANDIDATES, Math.ceil(MOST_COMPARISONS / claimCount));
  const known = new Map<Stated<Value>, Set<string>>();
  return (claim: Claim<Value>, candidates: Stated<Value>[]): Stated<Value> | undefined => {
    const words = [...wordsNear(claim.content, claim)];
    let best: Stated<Value> | undefined;
    let bestScore = -Infinity;
    for (const candidate of candidates.slice(0, most)) {
      const near = known.get(candidate) ?? wordsNear(candidate.passage.text, candidate);
      known.set(candidate, near);
      const shared = words.filter((word) => near.has(word)).length;
      const score = 2 * shared + Math.max(...claim.readings.map((value) => likeness(value, candidate.value)));
      if (score <= bestScore) continue;
      best = candidate;
      bestScore = score;
    }
    return best;
  };
}
