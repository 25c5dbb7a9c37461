import fc from 'fast-check';
import { expect, test } from 'vitest';
import { criterionResultSchema } from '../../contract/verification';
import { calculated, checked, read } from '../../testing/records';

const PIECES = [
  ...['0', '1', '12', '4.5', '0.31', '1,250', '1.250', '2031', '1e400', '3/4', '½', 'two', '５', '10–15'],
  ...['$', '€', '%', ' million', ' cents', ' kg', '°F', 'm', '(', ')', '-', '+', '(in thousands, except per share)'],
  ...['rose ', 'a loss of ', ' to ', ' from ', ' and ', 'about ', ' of ', 'Net income ', 'Total ', 'Change', 'Q4 '],
  ...[' ', '   ', '\t', '\n', '\n- ', '\n## ', ' | ', ', ', '. ', ';', '"', '":', '{', '}', '**'],
];
const text = fc
  .array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 40, size: 'max' })
  .map((one) => one.join(''));
const path = fc.constantFrom('a.txt', 'a.csv', 'a.json', 'a.yaml');
const NUMBERS = { kind: 'numbers_supported', min_numbers: 0 } as const;

test('any answer and source get a verdict, and each failed figure a problem', () => {
  fc.assert(
    fc.property(text, text, path, (answer, content, name) => {
      const result = checked(NUMBERS, answer, [read(name, content), calculated('(12+4.5)/1250*100')]);
      const { traces, passed } = criterionResultSchema.parse(result);
      expect(passed).toBe(traces!.every(({ found }) => found));
      for (const { found, problem, why } of traces!) expect([!problem, !why]).toEqual([found, found]);
    }),
    { seed: 16, numRuns: 600 },
  );
});

test('a sentence that is copied from its source agrees with it', () => {
  const sentence = fc
    .tuple(
      fc.constantFrom('Sales', 'The net loss', 'Weight'),
      fc.constantFrom('rose', 'fell by', 'was', 'grew to', 'was about', 'showed a loss of'),
      fc.constantFrom('', '$', '€', '-', '+', 'USD '),
      fc.oneof(
        fc.integer({ min: 1, max: 9e6 }).map((n) => n.toLocaleString('en-US')),
        fc.nat(9999).map((n) => String(n / 100)),
      ),
      fc.constantFrom('', '%', ' million', 'bn', ' basis points', ' cents', ' lb', ' people'),
    )
    .map(([subject, verb, sign, digits, unit]) => `${subject} ${verb} ${sign}${digits}${unit} overall.`);
  fc.assert(
    fc.property(fc.array(sentence, { minLength: 1, maxLength: 4 }), (sentences) => {
      expect(checked(NUMBERS, sentences[0]!, [read('a.txt', sentences.join(' '))]).explanation).toMatch(/traced/);
    }),
    { seed: 16, numRuns: 300 },
  );
});
