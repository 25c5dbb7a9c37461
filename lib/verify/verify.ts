// The verifier: a pure function of the criteria and the record. No I/O, clock or model.
import type { Criterion } from '../contract/criteria';
import type { CriterionResult, Verification } from '../contract/verification';
import { spanOf } from '../text/span';
import { checkAnswerContains } from './answer-contains';
import { checkCalculationMatches } from './calculation-matches';
import { checkDocumentValid } from './document-valid';
import type { Findings } from './finding';
import { checkNumbersSupported } from './numbers-supported';
import { checkQuotesSupported } from './quotes-supported';
import { examine, type AttemptRecord, type Examined } from './record';
import { checkSourceRead } from './source-read';
import { checkStateMatches } from './state-matches';
import { checkToolCallsAtMost } from './tool-calls-at-most';
import { checkToolSucceeded } from './tool-succeeded';

/** Goes up with the first change after a release that can change a verdict. `versions.ts` keeps the earlier ones. */
export const VERIFIER_VERSION = 2;

const MAX_SPANS = 200;

function check(criterion: Criterion, record: Examined): Findings {
  switch (criterion.kind) {
    case 'tool_succeeded':
      return checkToolSucceeded(criterion, record);
    case 'calculation_matches':
      return checkCalculationMatches(criterion, record);
    case 'source_read':
      return checkSourceRead(criterion, record);
    case 'answer_contains':
      return checkAnswerContains(criterion, record);
    case 'quotes_supported':
      return checkQuotesSupported(criterion, record);
    case 'numbers_supported':
      return checkNumbersSupported(criterion, record);
    case 'document_valid':
      return checkDocumentValid(criterion, record);
    case 'tool_calls_at_most':
      return checkToolCallsAtMost(criterion, record);
    case 'state_matches':
      return checkStateMatches(criterion, record);
  }
}

function judge(criterion: Criterion, record: Examined): CriterionResult {
  const findings = check(criterion, record);
  const traces = findings.find((finding) => finding.traces)?.traces;
  const failure = findings.find((finding) => finding.failure)?.failure;
  return {
    kind: criterion.kind,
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
    spans: findings.flatMap(({ spans = [] }) => spans.slice(0, MAX_SPANS).map(spanOf)),
    cautions: failure ? [] : findings.flatMap(({ cautions = [] }) => cautions),
    ...(traces && { traces }),
  };
}

function outcomeOf(results: CriterionResult[]): Verification['outcome'] {
  if (!results.length) return 'unverified';
  return results.every(({ passed }) => passed) ? 'verified' : 'verification_failed';
}

export function verify(criteria: readonly Criterion[], record: AttemptRecord): Verification {
  const examined = examine(record);
  const results = criteria.map((criterion) => judge(criterion, examined));
  return {
    attempt: record.attempt,
    outcome: outcomeOf(results),
    verifier_version: VERIFIER_VERSION,
    criteria: results,
  };
}
