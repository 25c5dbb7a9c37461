import { expect, test } from 'vitest';
import { findConclusion } from './conclusion';
import { readNumbers } from './numbers';

function concluded(text: string) {
  const { marked, token } = findConclusion(text, readNumbers(text));
  return [marked, token?.value.toFixed() ?? null];
}

// prettier-ignore
test.each([
  'Answer: 84', 'answer:84', 'FINAL ANSWER: $84', '**Final Answer**: 84', '### Answer: 84', '> - A: 84', 'Answer：８４', '✅ **Answer:** 84',
  '4. Answer: 84', '`Answer: 84`', '<b>Answer:</b> 84', '$$\\text{Answer: } 84$$', '\\textbf{Answer}: 84', 'Answer: [84]', '#### 84', '#### **84**\r',
  'So \\boxed{84}', '\\boxed{x = 84 \\text{ m}}', 'Answer: 12\nAnswer: 84', 'Answer: 12, no: \\boxed{84}',
  'Answer:\n\n$$\n84\n$$', 'Answer:\r\n```text\r\n84\r\n```', '**Answer:**\nThe total is\n\\[84\\]', 'Answer: as follows:\n- 84 pens',
  'Answer: 84 pens for 7 people', 'Answer: 7 × 12 = 84 (as 84/7 = 12)', 'Answer: \\(7 \\times 12 = 84\\)', 'Answer: 168 / 2 = 84', 'Answer: 84, which is >= 80',
  'Answer: 84 = the total', 'Answer: 84 https://example.com/?page=2', 'Answer: 587/7 ≈ 84', 'Answer: 84 miles ≈ 135 km', 'Answer: ~~12~~ 84',
  'Answer: 84\n\nQ: And before?\nA: 80', '\\boxed{84}\n**A:** 80', 'Final answer: 84\n#### 80', 'A: 80\nAnswer: 84', 'A: 80\n#### 84', '#### 80\nA: 84',
  'Answer: 84\nA: 30\nB: 54', '\\boxed{\\text{so} 84} or x = 5', '\\boxed{x =\n84}', 'Answer: (5 + 2) × [6 + 6] = 84', 'Answer: 84 [as 84/7 = 12]',
  'Answer: a) 7 × 12 = 84 ((so) x = 2)', 'Answer: 12 rows =84', 'Answer: 7*2*6=84', 'Answer: 84 or 3/4', 'Answer: \\sqrt{7056} ≈ 84',
])('%j marks 84, whatever follows', (text) => {
  expect(concluded(`First 5.\n${text}\nThat took 3 tries.`)).toEqual([true, '84']);
});

// prettier-ignore
test.each([
  '7 rows of 12 make 84.', 'It is 84 [2], see p. 6.', 'It is 84 m^2.', 'It is 84.\n\nSources:\n1. a.md\n2. b.md', '#### 2 ways\nBoth give 84',
  'A: 30\nB: 54\nTogether 84', 'Plan A: 30, so 84', 'Of 3/4 that is 84',
])('%j has no marker, and ends on 84', (text) => expect(concluded(text)).toEqual([false, '84']));

// prettier-ignore
test.each([
  'Answer: unknown\n84', 'Answer: 84\nAnswer:', '84 \\boxed{}', 'Answer: 84/5', 'Answer: 84 / 5', '\\boxed{\\frac{2 \\times 84}{5}}', 'Answer: 84 × 2 = many',
  'Answer: 3/4 of 84', '\\boxed{x}84',
])('%j marks no plain number', (text) => expect(concluded(text)).toEqual([true, null]));

test.each(['', 'Of 84 that is 3/4.', 'It is 5 / 84'])('%j ends on no plain number', (text) => {
  expect(concluded(text)).toEqual([false, null]);
});

test('an A: at the very start is a marker', () => expect(concluded('A: 84 in 3 tries')).toEqual([true, '84']));
