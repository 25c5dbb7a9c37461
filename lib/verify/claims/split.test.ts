import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { called, recordOf, type Call } from '../../testing/records';
import { textAt } from '../../text/span';
import { examine } from '../record';
import { claimsOf } from './split';

const claimsIn = (answer: string, calls: Call[] = []) => claimsOf(examine(recordOf(answer, calls)));
const statementsIn = (answer: string) => claimsIn(answer).map(({ statement }) => statement);

describe('what is no claim', () => {
  test.each([
    '## The tunnel is approved',
    '**Summary**',
    'Which file do you mean?',
    'Sure! Here is a summary of the notice:',
    'I hope this helps! Let me know if you need more.',
    '```js\nconst approved = true;\n```',
    'The notice does not say what the repairs will cost.',
    'There is no information about parking, fares or tolls.',
    'The opening hours are not specified.',
    'Unable to answer based on the given passages.',
    'None mentioned in the passages.',
    'It does not give any details on fares.',
    'Details about fares, tolls, and the opening hours are not provided.',
    'Source: notice.txt',
    'I read report.pdf and saved the summary to summary.md.',
    'Let me summarize the key points.',
  ])('%s', (answer) => expect(statementsIn(answer)).toEqual([]));
});

describe('a claim cannot hide beside one', () => {
  test.each([
    ['The notice does not say why, but the mayor resigned.', 'The mayor resigned.'],
    ['Although the notice does not say why, the mayor resigned.', 'The mayor resigned.'],
    ['The mayor resigned (not mentioned in the notice).', 'The mayor resigned'],
    ['The mayor resigned, which the notice does not mention.', 'The mayor resigned'],
    ['Sure, the mayor resigned.', 'Sure, the mayor resigned.'],
    ['Here is the truth. The mayor resigned.', 'The mayor resigned.'],
    ['The council did not give its approval.', 'The council did not give its approval.'],
    ['The police found no indication of fraud.', 'The police found no indication of fraud.'],
    ['He resigned for unspecified reasons.', 'He resigned for unspecified reasons.'],
    ['Data was stolen and the site was unavailable.', 'Data was stolen and the site was unavailable.'],
    ['Acme was fined because the risks were not mentioned.', 'Acme was fined'],
    ['The report does not give a date, and the mayor resigned.', 'The mayor resigned.'],
    ['| Plan | Vote | Cost |\n|---|---|---|\n| Stadium | Approved | Not specified |', 'Stadium: Vote is Approved.'],
    [
      'The council rejected:\n- The new stadium on the east side of the river',
      'The council rejected: The new stadium on the east side of the river',
    ],
    ['## Approved\n- New stadium', 'Approved: New stadium'],
    ['Acme went bankrupt after these events:\n- A fire', 'Acme went bankrupt after these events:'],
    ['**The council approved the plan**', 'The council approved the plan'],
    ['The mayor asked, "Who stole it?"', 'The mayor asked, "Who stole it?"'],
    ['Acme Inc. CEO Jo Lee resigned.', 'Acme Inc. CEO Jo Lee resigned.'],
    ['> The mayor resigned.', 'The mayor resigned.'],
  ])('%s', (answer, statement) => expect(statementsIn(answer)).toContain(statement));
});

describe('a statement stands alone', () => {
  // prettier-ignore
  test.each([
    ['According to the notice, the **bridge** is shut [1].', ['The bridge is shut.']],
    ['However, passage 2 states that buses run (page 3).', ['Buses run.']],
    ['The bridge is shut, but the ferry still runs; fares are the same.', ['The bridge is shut', 'The ferry still runs', 'Fares are the same.']],
    ['Ada Example resigned in May. She moved abroad.', ['Ada Example resigned in May.', 'Ada Example moved abroad.']],
    ['Ada Example met Bo Sample. He left.', ['Ada Example met Bo Sample.', 'He left.']],
    ['The bridge is shut. It reopens in May.', ['The bridge is shut.', 'The bridge reopens in May.']],
    ['The council approved:\n- a tunnel\n- new buses\n\nFares rose.', ['The council approved: A tunnel', 'The council approved: New buses', 'Fares rose.']],
    ['Follow these steps:\n1. Boil the water for ten minutes.', ['Boil the water for ten minutes.']],
    ['| Route | State | Fare |\n|---|---|---|\n| East | shut | $2 |', ['East: State is Shut; Fare is $2.']],
    ['The east bridge will be closed to cars for as long as the repairs go\non, the council said.', ['The east bridge will be closed to cars for as long as the repairs go on, the council said.']],
  ])('%s', (answer, statements) => expect(statementsIn(answer)).toEqual(statements));
});

test('Markdown and text documents have claims, and data has none', () => {
  const write = (name: string) =>
    called('write_document', { name, content: 'Buses run.' }, { name, bytes: 1, sha256: '' });
  expect(claimsIn('Done.', ['a.md', 'b.txt', 'c.csv'].map(write)).map(({ document }) => document)).toEqual([
    'a.md',
    'b.txt',
  ]);
});

test('no word of a very long sentence is left unjudged', () => {
  const words = Array.from({ length: 600 }, (_, index) => `w${index}`);
  const claims = claimsIn(words.join(' '));
  expect(Math.max(...claims.map(({ text }) => text.length))).toBeLessThanOrEqual(600);
  expect(claims.flatMap(({ text }) => text.trim().split(' '))).toEqual(words);
});

test('the claims of any answer are in order, and are what stands at their spans', () => {
  const piece = fc.constantFrom(
    ...'It|The bus ran|. |, but the |; |:|?|\n|\n- |\n# | | |\n---|```|**|(|)|not specified|> '.split('|'),
    '|',
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 40, size: 'max' }), (pieces) => {
      const record = examine(recordOf(pieces.join('')));
      let end = 0;
      for (const { span, text } of claimsOf(record)) {
        expect([span.start >= end, span.end > span.start, textAt(record.answer, span)]).toEqual([true, true, text]);
        end = span.end;
      }
    }),
    { seed: 17, numRuns: 1000 },
  );
});
