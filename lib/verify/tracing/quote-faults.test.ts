import { describe, expect, test } from 'vitest';
import { called, checked, read } from '../../testing/records';
import { textAt } from '../../text/span';

const check = (answer, calls, message?) => checked({ kind: 'quotes_supported' }, answer, calls, message);

describe('speakers', () => {
  const release = read(
    'release.txt',
    `"Demand is holding up," said Ada Example, the chief executive. A sample of our routes had a lower price.
Mr. Müller and Joan van der Berg agreed. Ravi: yes. Write to lena.stone@example.org. 明年不会提高产品价格`,
  );
  const reasonOf = (answer) => check(answer.replace('QUOTE', 'demand is holding up'), [release]).reason;

  // prettier-ignore
  test.each([
    'Bo Sample said "QUOTE".', 'Chief executive Bo Sample said that, for now, "QUOTE".', '"QUOTE," said Bo Sample.',
    '"QUOTE," Tim Cook told analysts.', '"QUOTE", said chief executive Tim Cook.', 'According to Jane Doe, "QUOTE".',
    '"QUOTE," according to CFO Luca Maestri.', 'Jane Doe, the chief executive, also noted: "QUOTE".',
    '**Jane Doe** (CEO) said "QUOTE".', 'Ms. Okonjo said "QUOTE".', 'Dr. J. R. Okonjo Jr. writes that "QUOTE".',
    'CEO Raghunathan said "QUOTE".', 'Priya Raghunathan said "QUOTE".', 'Smith said "QUOTE".', 'Ada Smith said "QUOTE".',
    'Mark Price said "QUOTE".', '- **Jane Doe:** "QUOTE"', '"QUOTE" (Jane Doe, CEO)', '"QUOTE." — Jane Doe',
    '> QUOTE\n> — Jane Doe, CEO', '> "QUOTE"\n>\n> **Jane Doe**, head of sales', '> QUOTE. — Jane Doe',
    'Jane Doe said:\n\n> QUOTE', 'Jane Doe said:\n- "a lower price"\n- "QUOTE"', 'As Jane Doe put it, "QUOTE".',
    'Jane Doe praised the crews, adding that "QUOTE".', 'Jane Doe of Harbour Ferries said "QUOTE".',
    'Ada Example spoke first. Then Jane Doe said "QUOTE".', 'Jane Doe was quoted as saying "QUOTE".',
    'Apple CEO Tim Cook said "QUOTE".', 'In the words of Jane Doe, "QUOTE".',
  ])('a stranger: %j', (answer) => expect(reasonOf(answer)).toBe('speaker_not_found'));

  // prettier-ignore
  test.each([
    'Ada Example', 'Ms. Example', 'Example', 'Ada', 'CEO Ada B. Example', 'Hans Muller', 'Joan van der Berg', 'Ravi Shankar',
    'Lena Stone', 'She', 'The CEO', 'The Chief Executive Officer', 'Chief Financial Officer', 'Management', 'The Company',
    'Harbour Ferries', 'Goldman Sachs', 'Acme Corp', 'Northwind Traders', 'Reuters', 'Apple', 'The White House', 'New York',
    'San Francisco', 'Microsoft Copilot', 'ChatGPT', 'The Annual Report', 'Investor Relations', 'One Yelp Reviewer',
    'Jane Doe Holdings', 'A spokesman for Jane Doe', 'Jane Doe’s office', 'Ada Example, who followed Jane Doe,',
    'Jane Doe said little, but the release', 'Jane Doe left. The release', 'VP Marketing', 'However, Ada Example',
  ])('no stranger: %s', (speaker) => expect(reasonOf(`${speaker} said "QUOTE".`)).toBe('matched'));

  // prettier-ignore
  test.each([
    '**Key Takeaway:** "QUOTE"', 'Forward Guidance: "QUOTE"', 'Ada Example told Jane Doe: "QUOTE".',
    '"QUOTE." Jane Doe said nothing.', '"QUOTE," she told Jane Doe.', '> QUOTE\n> — Annual Report, page 2',
    '"QUOTE"\n- Jane Doe', 'Jane Doe said this.\n\n"QUOTE"', 'Jane Doe said "明年不会提高产品价格".',
    '"QUOTE," said the letter to Jane Doe.', 'Jane Doe asked, and the reply was "QUOTE".',
  ])('given to no stranger: %j', (answer) => expect(reasonOf(answer)).toBe('matched'));

  test('the message, a file’s name or a tool can name the speaker, and the model’s own document cannot', () => {
    const answer = 'Jane Doe said "demand is holding up".';
    const written = called('write_document', { name: 'a.txt', content: 'Jane Doe' }, { name: 'Jane Doe.txt' });
    expect(check(answer, [release], 'what did doe say?').passed).toBe(true);
    expect(check(answer, [read('calls/JaneDoe_2025.txt', 'Demand is holding up.')]).passed).toBe(true);
    expect(check(answer, [release, called('crm__get', {}, { chief: 'CEO\nDoe' })]).passed).toBe(true);
    expect(check(answer, [release, written]).reason).toBe('speaker_not_found');
  });
});

describe('negations', () => {
  // prettier-ignore
  test.each([
    ['These results do not reflect our strength.', 'The results "reflect our strength".'],
    ['We don’t expect the shortage to last.', 'They expect "the shortage to last".'],
    ['We do **not** believe that margins will soon improve.', '"Margins will soon improve," they say.'],
    ['There is no evidence of any fraud.', 'There is "evidence of any fraud".'],
    ['We will never\nraise our prices.', '> raise our prices'],
    ['We no longer sell used cars.', 'They "sell used cars". That is not new.'],
    ['We do not expect prices to rise.', '"We do … expect prices to rise"'],
    ['We do not, at this time, expect a loss.', '"We … expect a loss"'],
    ['We have not in the past year raised our prices.', '"We have [...] raised our prices"'],
    ['We cannot open the depot.', '"We [can] open the depot"'],
    ['We see no good reason to wait.', '"We see … reason to wait"'],
    ['It did not cut its costs.', 'It not only grew, but also "cut its costs".'],
  ])('%j is not %j', (source, answer) => expect(check(answer, [read('a.md', source)]).reason).toBe('negation_dropped'));

  // prettier-ignore
  test.each([
    ['These results do not reflect our strength.', 'They did not "reflect our strength".'],
    ['These results do not reflect our strength.', 'They "do not reflect our strength".'],
    ['These results do not reflect our strength.', 'They fail to "reflect our strength".'],
    ['These results do not reflect our strength.', 'That they "reflect our strength" is denied.'],
    ['These results do not reflect our strength.', 'They do not:\n\n* last\n* "reflect our strength"'],
    ['We cannot open the depot.', '"We [can’t] open the depot"'],
    ['We did not meet our ambitious growth targets.', 'It missed its "ambitious growth targets".'],
    ['We not only cut our costs but grew.', 'They "cut our costs".'],
    ['We have never been more sure of it.', 'They are "sure of it", even "more sure of it".'],
    ['There is no doubt that demand is strong.', '"Demand is strong"'],
    ['Whether or not we win the case, we go on.', 'They go on even if "we win the case".'],
    ['No, we will stay open.', '"We will stay open"'],
    ['Parking: no\nThe food is great.', '"The food is great"'],
    ['Sales did not fall and costs are flat.', '"costs are flat"'],
    ['The results, which were not audited, show strong growth.', '"The results … show strong growth"'],
    ['Sales rose. We did not hire. Costs fell again.', '"Sales rose … Costs fell again"'],
    ['We expect growth with no new debt in the coming year.', '"We expect growth … in the coming year"'],
    ['In May we did not raise our prices. In June we did raise our prices.', 'They did "raise our prices".'],
    ['The knot holds the sail.', 'It "holds the sail".'],
  ])('%j allows %j', (source, answer) => expect(check(answer, [read('a.md', source)]).reason).toBe('matched'));
});

test('each failed quote has its problem, its reason in words and the source’s passage', () => {
  const source = read('a.md', 'We do not expect a loss. Demand is strong.');
  const result = check('They "expect a loss". Jane Doe said "demand is strong". So "pigs might fly".', [source]);
  expect(result).toMatchObject({ reason: 'quote_not_found', evidence_ids: ['e1'] });
  expect(result.explanation).toMatch(/pigs might fly.*negates it with “not”.*Jane Doe/);
  expect(result.traces).toMatchObject([
    { found: false, problem: 'negation_dropped', why: expect.stringContaining('“not”') },
    { found: false, problem: 'speaker_not_found', why: expect.stringContaining('Jane Doe') },
    { found: false, problem: 'quote_not_found', why: expect.stringContaining('No file') },
  ]);
  const { excerpt, match } = result.traces[0].nearest;
  expect([excerpt, textAt(excerpt, match)]).toEqual(['We do not expect a loss. Demand is strong.', 'expect a loss']);
});
