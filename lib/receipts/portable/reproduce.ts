import { predicateSchema, type FullPredicate, type Statement } from '../../contract/receipt';
import { statusAfter } from '../../contract/reduce';
import type { Verification } from '../../contract/verification';
import { verify } from '../../verify/verify';
import { productSubjects } from './subjects';

const verdictsOf = ({ outcome, criteria }: Verification) =>
  JSON.stringify([
    outcome,
    criteria.map(({ kind, passed, reason, cautions }) => [kind, passed, reason, cautions.map(({ code }) => code)]),
  ]);

function verdictMismatch({ criteria, message, attempts, evidence, verifications }: FullPredicate): string | null {
  for (const recorded of verifications) {
    const { attempt } = recorded;
    const answer = attempts.find((one) => one.attempt === attempt)?.answer;
    if (typeof answer !== 'string') return `attempt ${attempt} has a verdict but no answer`;
    const again = verify(criteria, {
      attempt,
      message,
      answer,
      evidence: evidence.filter((one) => one.attempt <= attempt),
    });
    if (verdictsOf(again) !== verdictsOf(recorded))
      return `checked again, attempt ${attempt} gives other results than those recorded`;
  }
  return null;
}

function statusMismatch({ status, execution, verifications }: FullPredicate): string | null {
  return status === statusAfter(execution, verifications.at(-1)?.outcome)
    ? null
    : 'its status does not follow from its results';
}

function answerMismatch({ answer, attempts, execution, verifications }: FullPredicate): string | null {
  const last = attempts.findLast((attempt) => attempt.answer !== null);
  const wasChecked = execution.state !== 'completed' || last?.attempt === verifications.at(-1)?.attempt;
  return answer === (last?.answer ?? null) && wasChecked ? null : 'its answer is not the one that was checked';
}

function subjectMismatch(predicate: FullPredicate, { subject }: Statement): string | null {
  const missing = productSubjects(predicate).find(
    ({ name, digest }) => !subject.some((one) => one.name === name && one.digest.sha256 === digest.sha256),
  );
  return missing ? `the digest of ${missing.name} does not match` : null;
}

/** Runs the verifier again on a full receipt. Says where the record contradicts itself, or null. */
export function findMismatch(statement: Statement): string | null {
  try {
    const predicate = predicateSchema.parse(statement.predicate) as FullPredicate;
    return (
      verdictMismatch(predicate) ??
      statusMismatch(predicate) ??
      answerMismatch(predicate) ??
      subjectMismatch(predicate, statement)
    );
  } catch {
    return 'its record does not have the shape that the verifier needs';
  }
}
