import { OUT_OF_TOKENS } from '../judges/chat/chat-judge';
import type { Assignment } from '../judges/judge-tool';
import type { DelegationContext } from './delegation';

/** A judge's calls run under a context derived from the task's, so they spend its tokens and its time. */
export const asReviewer =
  (context: DelegationContext): Assignment['withAllowance'] =>
  async (work) => {
    if (!context.remainingTokens) throw new Error(OUT_OF_TOKENS);
    return context.lend('reviewer', work);
  };
