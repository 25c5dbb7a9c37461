import type { Predicate } from '@/lib/contract/receipt';
import { counted } from '@/lib/text/wording';
import { cautionInWords, reasonInWords } from '@/lib/verify/words';
import { STATUS_LOOKS, TwoBadges } from '../verdict/badges';
import { Banner } from '../verdict/banner';
import { CautionNote } from '../verdict/parts';

function inWords({ status, execution, verifications }: Predicate): [headline: string, detail: string] {
  const results = verifications.at(-1)?.criteria ?? [];
  const checks = `${counted(results.length, 'check')} chosen by the sender`;
  const how = 'An AI task was run, and a program compared its answer with a record of what it really did.';
  if (status === 'verified') return [`${checks} passed`, `${how} Only those checks were made.`];
  if (status === 'verification_failed') {
    const failed = results.filter(({ passed }) => !passed).length;
    const index = results.findIndex(({ passed }) => !passed);
    const first = results[index];
    // On a phone the checks are a screen or two further down.
    const why = first
      ? ` Check ${index + 1}: ${'explanation' in first ? first.explanation : `${reasonInWords(first.reason)}.`}`
      : '';
    return [results.length === 1 ? `${checks} failed` : `${failed} of ${checks} failed`, how + why];
  }
  if (status === 'unverified')
    return ['Nothing was checked', 'The sender chose no checks, so the answer is only the AI’s word.'];
  const why = execution.reason ? `${reasonInWords(execution.reason)}.` : 'It was cancelled.';
  return ['The task did not finish', `${why} There is no verdict.`];
}

function cautionsOf({ verifications, attempts, is_rerun, is_reply }: Predicate): string[] {
  const ofChecks = (verifications.at(-1)?.criteria ?? []).flatMap(({ cautions }, index) =>
    cautions.map(
      (caution) => `Check ${index + 1}: ${'message' in caution ? caution.message : cautionInWords(caution.code)}`,
    ),
  );
  return [
    ...ofChecks,
    ...(attempts.length > 1
      ? ['The first attempt failed its checks. The AI was told which kind, and tried once more.']
      : []),
    ...(is_rerun ? ['This task is a rerun of an earlier one, which is not shown.'] : []),
    ...(is_reply ? ['This task continues a conversation, which the AI saw and which is not shown.'] : []),
  ];
}

export function Summary({ predicate }: { predicate: Predicate }) {
  const [headline, detail] = inWords(predicate);
  return (
    <header className="space-y-3">
      <Banner {...STATUS_LOOKS[predicate.status]} heading="h1" headline={headline}>
        {detail}
      </Banner>
      <TwoBadges status={predicate.status} state={predicate.execution.state} />
      {cautionsOf(predicate).map((caution, index) => (
        <CautionNote key={index}>{caution}</CautionNote>
      ))}
    </header>
  );
}
