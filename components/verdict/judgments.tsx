import type { Evidence } from '@/lib/contract/evidence';
import { JUDGE_PROBE, type JudgeOutput } from '@/lib/contract/judgments';
import { StandingTag } from './claim-details';
import { standingOf } from './claims';
import { QUOTED } from './origin';

/** It holds all that one judge said of one attempt. */
export const isJudgeProbe = ({ origin, tool }: Evidence): boolean => origin === 'probe' && tool === JUDGE_PROBE;

/** Each statement as the judge was asked it, with every passage that was kept. */
export function Judgments({ judge, judgments }: JudgeOutput) {
  return (
    <div className="space-y-1.5">
      <ol
        aria-label="Judgments"
        tabIndex={0}
        className="max-h-72 divide-y overflow-y-auto rounded-md border print:max-h-none"
      >
        {judgments.map((judgment, index) => {
          const standing = standingOf(judgment)!;
          return (
            <li key={index} className="px-2.5 py-2">
              <p>
                <StandingTag standing={standing}>{standing}</StandingTag> {judgment.claim}
              </p>
              {judgment.passages.map(({ name, text }, at) => (
                <p key={at} className={`${QUOTED} text-muted`}>
                  {name}: {text}
                </p>
              ))}
            </li>
          );
        })}
      </ol>
      {judge.revision && (
        <p className="text-xs text-muted">
          The judge’s revision: <span className="font-mono">{judge.revision}</span>
        </p>
      )}
    </div>
  );
}
