// What there is to judge in an attempt.
import { LIMITS } from '../../contract/limits';
import { grouped } from '../../text/wording';
import { examine, type AttemptRecord } from '../record';
import { claimSourcesIn, type ClaimSource } from './sources';
import { claimsOf, type Claim } from './split';

/** Plain data, so that a thread can make it. */
export interface Docket {
  statements: string[];
  sources: { name: string; text: string; format: ClaimSource['format'] }[];
}

/** A statement that is repeated is judged, and counted, once. */
export const statementsOf = (claims: Claim[]): string[] => [...new Set(claims.map(({ statement }) => statement))];

/** Null if they are within the limits. */
export function whyTooMuch(statements: string[]): string | null {
  if (statements.length > LIMITS.claims)
    return `There are ${grouped(statements.length)} claims, and the limit is ${grouped(LIMITS.claims)}. Ask for less text in one task.`;
  if (statements.some(({ length }) => length > LIMITS.claimCharacters))
    return `A claim, such as a table’s row, is longer than the limit of ${grouped(LIMITS.claimCharacters)} characters.`;
  return null;
}

/** Null when the verdict needs no judge: there is no claim, too much, or nothing that a claim could rest on. */
export function docketOf(record: AttemptRecord): Docket | null {
  const examined = examine(record);
  const statements = statementsOf(claimsOf(examined));
  if (!statements.length || whyTooMuch(statements)) return null;
  const sources = claimSourcesIn(examined).map(({ source, text, format }) => ({ name: source!, text, format }));
  return sources.length ? { statements, sources } : null;
}
