// What the pages and the command both say of a suite.
import { grouped, listed } from '../text/wording';
import type { CaseCounts, SkipReason } from './suites';

export const SKIP_WORDS: Record<SkipReason, string> = {
  no_criteria: 'it has no criteria in one of the suites',
  unfinished: 'not every trial ran to its end',
  same_name: 'it cannot be told from another case of this name',
};

export function countsInWords({ verified, trials, cancelled, pending }: CaseCounts): string {
  const notes = [cancelled && `${grouped(cancelled)} cancelled`, pending && `${grouped(pending)} to come`].filter(
    Boolean,
  );
  return `${grouped(verified)} of ${grouped(trials)}${notes.length ? ` (${notes.join(', ')})` : ''}`;
}

export const oneAtATimeInWords = (servers: string[]): string =>
  `Runs that use ${listed(servers)} go one at a time, so that none is judged by another’s work. Set the suite’s concurrency to change that.`;
