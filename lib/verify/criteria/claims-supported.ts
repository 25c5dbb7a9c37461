import { z } from 'zod';
import { BUILTIN_JUDGE } from '../../contract/judges';
import { LIMITS } from '../../contract/limits';
import { modelNameSchema } from '../../contract/task-options';
import { criterionOfKind, defineCriterion } from './definition';
import { withUntraced } from './problems';

const schema = criterionOfKind('claims_supported', {
  judge: modelNameSchema.optional().describe(`${BUILTIN_JUDGE.id}, which is the default, or a chat model.`),
  min_claims: z.int().min(0).max(LIMITS.claims).optional(),
});
export type Criterion = z.infer<typeof schema>;
export type Reason = 'judge_failed' | 'claim_contradicted' | 'claim_unsupported' | 'too_few_claims';

export const judgeOf = ({ judge = BUILTIN_JUDGE.id }: Criterion): string => judge;

const NOT_BORNE_OUT =
  'A statement does not follow from what your tools returned. Correct it, read a source for it, or leave it out.';

export const claimsSupported = defineCriterion({
  schema,
  guide: {
    title: 'Every statement follows from the sources',
    proves: 'A model judged that each statement follows from a passage that this task’s tools returned.',
    doesNotProve: 'That the judge is right, that the sources are true, or that the answer leaves nothing out.',
  },
  describe: (criterion) => `Every statement follows from the sources, as judged by ${judgeOf(criterion)}`,
  disclosed: [],
  instructions: () => ['State only what follows from what your tools returned. If they do not say something, say so.'],
  tools: () => [{ name: 'read_source', use: 'offered' }],
  reasons: {
    judge_failed: {
      words: 'The judge gave no verdict',
      feedback: () => `Your statements could not be judged. Keep them short, and make fewer than ${LIMITS.claims}.`,
    },
    claim_contradicted: {
      words: 'A statement is judged to contradict the sources',
      feedback: (_, untraced) => withUntraced(NOT_BORNE_OUT, untraced),
    },
    claim_unsupported: {
      words: 'A statement is judged to have no support',
      feedback: (_, untraced) => withUntraced(NOT_BORNE_OUT, untraced),
    },
    too_few_claims: {
      words: 'Too few statements',
      feedback: () => 'You make too few statements. Say in whole sentences what the sources say.',
    },
  },
  cautions: { doubtful: 'The judge found a statement only just supported.' },
  judge: judgeOf,
  check: { load: async () => (await import('../claims/check-claims')).checkClaimsSupported },
});
