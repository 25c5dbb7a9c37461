import { JUDGE_REMEDY } from '../../contract/judges';

/** Why the built-in judge could not be fetched or run, with the remedy. Its message is for the user. */
export class JudgeFailure extends Error {}

export const describeDamage = (what: string): string =>
  `The built-in judge is damaged: ${what} is not as it was published. ${JUDGE_REMEDY}`;

export class DamagedJudge extends JudgeFailure {}

export const OUT_OF_MEMORY =
  'The built-in judge ran out of memory. Free some or give Proofrun more, or name a chat model as the judge.';
