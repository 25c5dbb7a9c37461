// Finds a judge's judgments in the record, and believes them only as far as the rest of the record bears them out.
import type { Evidence } from '../../contract/evidence';
import { JUDGE_PROBE, judgeOutputSchema, type RecordedJudgment } from '../../contract/judgments';
import { isJsonObject } from '../../text/json';
import { quote } from '../../text/wording';
import { errorOf } from '../calls';
import type { Examined } from '../record';
import type { ClaimSource } from './sources';

export type Reading = { revision: string | null; judgments: Map<string, RecordedJudgment> } | { problem: string };

/** Only the runner makes a probe, so no call of the model's can stand in for one. */
export const probeOf = (judge: string, record: Examined): Evidence | undefined =>
  record.evidence.findLast(
    ({ origin, tool, attempt, input }) =>
      origin === 'probe' &&
      tool === JUDGE_PROBE &&
      attempt === record.attempt &&
      isJsonObject(input) &&
      input.judge === judge,
  );

function flawOf(judgment: RecordedJudgment | undefined, sources: ClaimSource[]): string | null {
  if (!judgment) return 'has no judgment';
  if (judgment.verdict === 'supported' && !judgment.passages.length) return 'is called supported by no passage';
  const areReal = judgment.passages.every(({ source, start, text }) => sources[source]?.text.startsWith(text, start));
  return areReal ? null : 'was judged by a passage that is not in the evidence';
}

export function readJudgments(probe: Evidence | undefined, statements: string[], sources: ClaimSource[]): Reading {
  if (!probe) return { problem: 'The judge was not asked about this attempt.' };
  if (!probe.ok) return { problem: `The judge failed: ${errorOf(probe)}` };
  const output = judgeOutputSchema.safeParse(probe.output).data;
  if (!output) return { problem: 'The recorded judgments cannot be read.' };
  const judgments = new Map(output.judgments.map((judgment) => [judgment.claim, judgment]));
  for (const statement of statements) {
    const flaw = flawOf(judgments.get(statement), sources);
    if (flaw) return { problem: `The claim ${quote(statement)} ${flaw}.` };
  }
  return { revision: output.judge.revision, judgments };
}
