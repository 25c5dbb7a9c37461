import { halt } from '../contract/endings';
import type { StoredCriterion, Verification } from '../contract/verification';
import { OverCap, type Threads } from '../threads/threads';
import { definitionOf } from '../verify/criteria/registry';
import { isQuickToExamine, type AttemptRecord } from '../verify/record';
import { verify } from '../verify/verify';

/** Characters of record times criteria, up to which verifying is quicker than handing it to a thread. */
const SMALL_WORK = 60_000;

/** Runs the verifier, on a thread if it could hold the server up. A document's cost does not follow from its size. */
export async function runVerifier(
  threads: Threads,
  criteria: StoredCriterion[],
  record: AttemptRecord,
  signal: AbortSignal,
): Promise<Verification> {
  const isQuick =
    criteria.every((criterion) => !definitionOf(criterion).isUnpredictable) &&
    JSON.stringify(record).length * criteria.length <= SMALL_WORK &&
    isQuickToExamine(record);
  if (isQuick) return verify(criteria, record);
  try {
    return await threads.run('verify', [criteria, record], signal);
  } catch (error) {
    if (!(error instanceof OverCap)) throw error;
    throw halt(
      'verification_limit',
      `Checking this record ${error.message}. Use fewer criteria, a simpler schema or less text.`,
    );
  }
}
