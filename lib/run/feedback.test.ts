import { expect, test } from 'vitest';
import { read, recordOf, verify } from '../testing/records';
import { recoveryFeedback } from './feedback';

const numbers = { kind: 'numbers_supported' };

const feedbackOn = (traces, criterion = numbers) =>
  recoveryFeedback([criterion], { criteria: [{ passed: false, reason: 'number_unsupported', traces }] });

test('names each figure that failed and its problem, and nothing of the source', () => {
  const secrets = { why: 'It says zebra.', excerpt: 'zebra', row: 'zebra', nearest: { text: 'zebra' } };
  const feedback = feedbackOn(
    [
      { text: '38,951', found: true, document: null },
      { text: '4%', found: false, document: null, problem: 'wrong_direction', ...secrets },
      { text: '$89,498', found: false, document: 'a.md', problem: 'wrong_scale', ...secrets },
    ],
    { ...numbers, hint: 'See the note.' },
  );
  expect(feedback.split('\n').slice(2, -1)).toEqual([
    '  - “4%”: the source gives the opposite direction or sign',
    '  - “$89,498” in a.md: the source gives another scale',
    '  Hint: See the note.',
  ]);
  expect(feedback).not.toMatch(/zebra|38,951/);
});

test('names every quote that failed, whichever gave the reason', () => {
  const criteria = [{ kind: 'quotes_supported' }];
  const source = read('a.md', 'We never expect a loss, said Ada Zebra. Demand is strong.');
  const answer = 'They "expect a loss". Jane Doe said "demand is strong". So "demand is\nweak".';
  const feedback = recoveryFeedback(criteria, verify(criteria, recordOf(answer, [source])));
  expect(feedback).toMatch(/“expect a loss”: .*negates.*\n.*“demand is strong”: its speaker.*\n.*“demand is weak”: no/);
  expect(feedback).not.toMatch(/never|Zebra/);
});

test('stays short, however much failed', () => {
  const traces = Array.from({ length: 5000 }, (_, at) => ({
    text: `${at % 2500} ${'9'.repeat(2000)}`,
    found: false,
    document: 'a'.repeat(200),
    problem: 'not_found',
  }));
  const feedback = feedbackOn(traces);
  expect(feedback).toContain('and 2,480 more');
  expect(feedback.length).toBeLessThan(6000);
});
