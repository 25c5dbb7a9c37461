import type { Evidence } from '../contract/evidence';
import type { JudgeIdentity } from '../contract/judgments';
import type { Caution, Difference, Trace } from '../contract/verification';
import type { Span } from '../text/span';

/** What a check found about one part of its criterion. */
export interface Finding<Reason extends string> {
  label: string;
  expected: string;
  observed: string;
  /** What happened, as a sentence of the explanation. Empty where it would only distract from another part's. */
  says: string;
  /** The reason that this part fails. A part without one passes. */
  failure?: Reason;
  evidence?: readonly Evidence[];
  spans?: readonly Span[];
  cautions?: Caution[];
  differences?: Difference[];
  traces?: Trace[];
  judge?: JudgeIdentity;
}

/** In the order of the kind's reasons. There is always one, so no criterion can pass by checking nothing. */
export type Findings<Reason extends string> = [Finding<Reason>, ...Finding<Reason>[]];
