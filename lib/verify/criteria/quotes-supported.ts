import { z } from 'zod';
import type { QuoteProblem } from '../../contract/verification';
import { criterionOfKind, defineCriterion } from './definition';
import { withUntraced } from './problems';

const schema = criterionOfKind('quotes_supported', { min_quotes: z.int().min(0).optional() });
export type Criterion = z.infer<typeof schema>;
export type Reason = QuoteProblem | 'too_few_quotes';

export const quotesSupported = defineCriterion({
  schema,
  guide: {
    title: 'Every quote is traced',
    proves: 'Each quoted passage stands, word for word, in a file that was read.',
    doesNotProve: 'That a quote is fair to its context, or which of the people named in the file said it.',
  },
  describe: () => 'Every quote is in a file that was read',
  disclosed: [],
  instructions: () => [
    'Support what you say with quotes. Put in double quotation marks only the exact words of a file that you read.',
  ],
  tools: () => [{ name: 'read_source', use: 'offered' }],
  reasons: {
    quote_not_found: {
      words: 'A quote is not in the sources',
      feedback: (_, untraced) =>
        withUntraced('A quotation is not, word for word, in any file that you read.', untraced),
    },
    speaker_not_found: {
      words: 'A quote’s speaker is not in the sources',
      feedback: (_, untraced) =>
        withUntraced('You give a quotation to a person who is not named in what you read.', untraced),
    },
    negation_dropped: {
      words: 'A quote drops a negation',
      feedback: (_, untraced) => withUntraced('A quotation leaves out a negation that the file has.', untraced),
    },
    too_few_quotes: {
      words: 'Too few quotes',
      feedback: () =>
        'You quote too few passages. Copy the words from a file into your answer, between double quotation marks.',
    },
  },
  cautions: { elided: 'A quote leaves words out.' },
  check: { load: async () => (await import('../tracing/check-quotes')).checkQuotesSupported },
});
