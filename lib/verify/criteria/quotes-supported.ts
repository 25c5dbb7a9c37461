import { z } from 'zod';
import { criterionOfKind, defineCriterion } from './definition';

const schema = criterionOfKind('quotes_supported', { min_quotes: z.int().min(0).optional() });
export type Criterion = z.infer<typeof schema>;
export type Reason = 'quote_not_found' | 'too_few_quotes';

export const quotesSupported = defineCriterion({
  schema,
  guide: {
    title: 'Every quote is traced',
    proves: 'Each quoted passage stands, word for word, in a file that was read.',
    doesNotProve: 'That a quote is fair to its context, or who said it.',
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
      feedback: () => 'A quotation is not, word for word, in any file that you read.',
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
