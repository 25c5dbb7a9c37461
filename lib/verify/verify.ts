// The verifier: a pure function of the criteria and the record. No I/O, clock or model.
import type { CriterionResult, StoredCriterion, Verification } from '../contract/verification';
import { definitionOf } from './criteria/registry';
import type { Findings } from './finding';
import { examine, type AttemptRecord, type Examined } from './record';

/** Goes up with the first change after a release that can change a verdict. `versions.ts` keeps the earlier ones. */
export const VERIFIER_VERSION = 2;

const MAX_SPANS = 200;

function resultOf(kind: string, findings: Findings<string>, record: Examined): CriterionResult {
  const traces = findings.find((finding) => finding.traces)?.traces;
  const judge = findings.find((finding) => finding.judge)?.judge;
  const failure = findings.find((finding) => finding.failure)?.failure;
  return {
    kind,
    passed: !failure,
    reason: failure ?? 'matched',
    explanation: findings.flatMap(({ says }) => says || []).join(' '),
    parts: findings.map(({ label, failure, expected, observed, differences }) => ({
      label,
      passed: !failure,
      expected,
      observed,
      ...(differences && { differences }),
    })),
    evidence_ids: [...new Set(findings.flatMap(({ evidence = [] }) => evidence.map(({ id }) => id)))],
    spans: findings.flatMap(({ spans = [] }) => spans.slice(0, MAX_SPANS).map((span) => record.asWritten(span))),
    cautions: failure ? [] : findings.flatMap(({ cautions = [] }) => cautions),
    ...(traces && { traces }),
    ...(judge && { judge }),
  };
}

function outcomeOf(results: CriterionResult[]): Verification['outcome'] {
  if (!results.length) return 'unverified';
  return results.every(({ passed }) => passed) ? 'verified' : 'verification_failed';
}

/** Loads the checks of these kinds, and gives a verifier for criteria of those kinds. */
export async function loadVerifier(kinds: readonly string[]) {
  const loading = kinds.map(async (kind) => [kind, await definitionOf({ kind }).loadCheck()] as const);
  const checks = new Map(await Promise.all(loading));

  return (criteria: readonly StoredCriterion[], record: AttemptRecord): Verification => {
    const examined = examine(record);
    const results = criteria.map((criterion) =>
      resultOf(criterion.kind, checks.get(criterion.kind)!(criterion, examined), examined),
    );
    return {
      attempt: record.attempt,
      outcome: outcomeOf(results),
      verifier_version: VERIFIER_VERSION,
      criteria: results,
    };
  };
}

export async function verify(criteria: readonly StoredCriterion[], record: AttemptRecord): Promise<Verification> {
  const verifier = await loadVerifier(criteria.map(({ kind }) => kind));
  return verifier(criteria, record);
}
