import { Scale } from 'lucide-react';
import type { JudgeIdentity } from '@/lib/contract/judgments';
import { judgeInWords, reliabilityOf } from './judge-words';

/** Stands beside every verdict that rests on a judge. */
export function JudgeNote({ judges }: { judges: JudgeIdentity[] }) {
  if (!judges.length) return null;
  return (
    <div role="note" aria-label="About the judge" className="card flex items-start gap-3 px-4 py-3">
      <Scale className="mt-0.5 size-5! text-muted" />
      <div className="space-y-0.5">
        <p className="font-medium">A model’s judgment, not a proof</p>
        {judges.map((judge, index) => (
          <p key={index} className="text-[13px] text-muted">
            Whether the statements follow from the sources is the judgment of {judgeInWords(judge.name)}.{' '}
            {reliabilityOf(judge)}
          </p>
        ))}
      </div>
    </div>
  );
}
