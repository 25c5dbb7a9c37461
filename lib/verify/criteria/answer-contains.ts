import { z } from 'zod';
import { filledText } from '../../contract/fields';
import { asWholeWord, findPhrase, type Boundary } from '../../text/phrases';
import { textAt, type Span } from '../../text/span';
import { quote } from '../../text/wording';
import type { Findings } from '../finding';
import type { Examined } from '../record';
import { criterionOfKind, defineCriterion } from './definition';

const schema = criterionOfKind('answer_contains', {
  value: filledText(10_000),
  case_sensitive: z.boolean().optional(),
  whole_word: z.boolean().optional(),
});
type Criterion = z.infer<typeof schema>;
type Reason = 'text_missing';

export const answerContains = defineCriterion({
  schema,
  guide: {
    title: 'The answer contains a text',
    proves: 'These words are in the answer.',
    doesNotProve: 'That they are true, or what the answer says around them.',
  },
  describe: ({ value }) => `The answer contains ${quote(value)}`,
  disclosed: [],
  reasons: {
    text_missing: {
      words: 'The answer lacks the text',
      feedback: () => 'Your answer lacks a required text. Read the request again.',
    },
  },
  cautions: { inside_word: 'The text was found only inside a longer word.' },
  check,
});

/** The whole word or number around a match. */
function wordAround(text: string, { start, end }: Span): string {
  const before = /[\p{L}\p{N}_.,'’-]*$/u.exec(text.slice(Math.max(0, start - 40), start))![0];
  const after = /^(?:[.,'’]?[\p{L}\p{N}_])*/u.exec(text.slice(end, end + 40))![0];
  return before + text.slice(start, end) + after;
}

function check(criterion: Criterion, record: Examined): Findings<Reason> {
  const { value, case_sensitive = false, whole_word } = criterion;
  const find = (keepCase: boolean, fits?: Boundary) =>
    findPhrase(keepCase ? record.casedReadings() : record.readings(), value, keepCase, fits);
  const part = { label: 'The answer', expected: quote(value) };

  const whole = find(case_sensitive, asWholeWord);
  if (whole[0]) {
    const observed = quote(textAt(record.answer, whole[0]));
    return [{ ...part, observed, spans: whole, says: `The answer contains ${observed}.` }];
  }

  const inside = find(case_sensitive);
  if (inside[0]) {
    const observed = quote(wordAround(record.answer, inside[0]));
    const says = `The answer has ${quote(value)} only as part of ${observed}.`;
    const verdict = whole_word
      ? { failure: 'text_missing' as const }
      : { cautions: [{ code: 'inside_word', message: says }] };
    return [{ ...part, observed, spans: inside, says, ...verdict }];
  }

  const otherCase = case_sensitive ? find(false) : [];
  const near = otherCase[0] && quote(textAt(record.answer, otherCase[0]));
  const says = `The answer does not contain ${quote(value)}.${near ? ` It has ${near}, in another letter case.` : ''}`;
  return [{ ...part, failure: 'text_missing', observed: near ?? 'not there', spans: otherCase, says }];
}
