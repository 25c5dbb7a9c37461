import type { Trace } from '@/lib/contract/verification';
import { shorten } from '@/lib/text/wording';
import { StandingIcon, tagStyle, type Standing } from '../markdown/claim-mark';
import { wordsOfClaim } from './claims';
import { OriginDetails, whereFrom } from './origin';

const PASSAGE_LEADS: Record<Standing, string> = {
  contradicted: 'The passage',
  unsupported: 'The nearest passage',
  doubtful: 'Supported, but only just. The passage',
  supported: 'The passage',
};

export const StandingTag = ({ standing, children }: { standing: Standing; children: string }) => (
  <span className={tagStyle(standing)}>
    <StandingIcon standing={standing} />
    {children}
  </span>
);

/** A claim, its verdict, and the passage that it was judged by. */
export function ClaimDetails({ trace, standing }: { trace: Trace; standing: Standing }) {
  const { document, score, excerpt, why } = trace;
  // A chat model says only yes or no.
  const isGraded = score !== undefined && !Number.isInteger(score);
  return (
    <div className="space-y-1.5">
      <p className="text-muted">
        <StandingTag standing={standing}>{`Judged ${standing}`}</StandingTag>
        {document && ` in ${document}`}
        {isGraded && <span className="ml-1.5 text-xs tabular-nums"> Score {score.toFixed(2)} of 1</span>}
      </p>
      <p className="font-medium">{shorten(wordsOfClaim(trace), 600)}</p>
      {why && <p>{why}</p>}
      {excerpt ? (
        <div>
          <p className="text-muted">
            {PASSAGE_LEADS[standing]}, in {whereFrom(trace)}:
          </p>
          <OriginDetails origin={trace} />
        </div>
      ) : (
        <p className="text-muted">No passage of what was read bears on it.</p>
      )}
    </div>
  );
}
