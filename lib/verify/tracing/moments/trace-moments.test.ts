import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { calculated, called, read, recordOf, type Call } from '../../../testing/records';
import { textAt } from '../../../text/span';
import { examine } from '../../record';
import { messagePassage, readPassages, toolCalls, toolPassage } from '../passages';
import { writingsOf } from '../report';
import { traceMoments } from './trace-moments';

function traced(answer: string, source: string | Call[]) {
  const calls = typeof source === 'string' ? [read('a.txt', source)] : source;
  const record = examine({ ...recordOf(answer, calls), createdAt: '2031-08-09T22:00:00.000Z' });
  const passages = [...readPassages(record), ...toolCalls(record).map(toolPassage), messagePassage(record)];
  return traceMoments(record, writingsOf(record), passages).map(({ trace, isRecomputed }) => ({
    ...trace,
    isRecomputed,
  }));
}

describe('another spelling of what the source says', () => {
  // prettier-ignore
  test.each([
    ['2025-05-16', 'payable on May 16, 2025.'], ['16th of May 2025', '2025-05-16T09:00:00Z'], ['May 16', '16-May-25'],
    ['Sept. 3, 2024', '3.9.2024'], ['March 4, 2025', '03/04/2025'], ['April 3, 2025', '03/04/25'], ['5/16/25', '16 MAY 2025'],
    ['March 3, 2024', 'am 3. März 2024'], ['August 1, 2024', 'le 1er août 2024'], ['January 5, 2024', '5 de enero de 2024'],
    ['May 9, 2024', '9 мая 2024 г.'], ['May 9, 2024', '2024年5月9日'], ['3. März 2024', '2024-03-03'], ['December 5, 2024', '5 dic 2024'],
    ['July 4', 'the Fourth of July'], ['May 16, 2025', 'due 20250516'], ['May 16, 2025', '"created": 1747400000'], ['May 16', 'due 5/16.'],
    ['May 16, 2025', 'on May\n16, 2025'], ['February 28, 2025', 'by the end of February 2025'],
    ['May 16, 2025', 'Plan for 2025. We open on May 16.'], ['May 14', 'In May we met twice, last on the 14th.'],
    ['September 24, 2022', '  September 30,   September 24,\n  2023   2022'], ['June 29, 2018', 'Year ended June 29, 2019\n| 2019 | 2018 |'],
    ['May 16, 2025', 'year,month,day,mm\n2025,5,16,3'], ['May 16, 2025', '{"day": 16, "month": "May", "year": 2025}'],
    ['June 7', 'Day,May,June\n6,10,11\n7,12,13'],
    ['May 3-5', 'from 3 May to 5 May'], ['3–5 May 2025', 'May 3 to 5, 2025'], ['May 4', 'May 3-5'], ['May 5', 'on May 3, 4 and 5.'],
    ['May 2025', '2025-05-16'], ['May 2025', 'May-25'], ['May 2025', '2025-05'], ['May 2025', 'In May, unlike the rest of 2025'],
    ['9 PM', '"21:00"'], ['9:00 p.m.', '21:0'], ['21:00', '9pm'], ['11 AM', '11:0-22:0'], ['10pm', '11:0-22:0'], ['9:30 PM', 'at 9:30'],
    ['noon', '12:0-14:0'], ['midnight', '17:0-0:0'], ['12 AM', 'until midnight'], ['12 noon', '12:00'], ['1 to 4 PM', '13:00-16:00'],
    ['5 PM', 'Open 9-5.'], ['9 AM', 'We start at nine.'], ['2:30 PM', '1430 GMT'], ['9:30 PM', '21h30'], ['9 PM', 'um 21 Uhr'], ['2:30 PM', '2025-05-16T14:30:00+02:00'],
    ['1970s', 'born in 1979'], ['1980s', 'the eighties'], ['1800s', 'in 1854'],
    ['RF-2291', 'rf2291 and RF-2292'], ['INV-2024-0012', '"INV-2024-0012"'], ['gift_card_4421486', 'gift_card_4421486'],
    ['March 31, 2025', 'Q1 2025'], ['October 2024', 'the fourth quarter of 2024'], ['May 16, 2025', 'Mai 16, 2025'],
  ])('%s from %j', (claim, source) => {
    expect(traced(`It was ${claim}, they say.`, source)).toMatchObject([
      { text: claim, found: true, basis: 'source', isRecomputed: false },
    ]);
  });
});

describe('a contradiction or an invention', () => {
  // prettier-ignore
  test.each([
    ['December 14', 'Reported on December 2. The dividend is payable on November 16.', 'November 16'],
    ['May 16, 2024', 'Payable on May 16, 2025.\n 2025  2024', 'May 16, 2025'], ['May 16, 2019', 'on May 16.', 'May 16'],
    ['May 16, 2025', 'in May 2025, for 16 days', 'May 2025'], ['June 2025', '2025-05-16', '2025-05-16'], ['May 3-6', 'May 3-5', 'May 3-5'],
    ['March 4, 2025', '03/04/2025, 25/12/2020', '03/04/2025'], ['February 30, 2025', '2 March 2025', '2 March 2025'],
    ['May 5', 'Up to 5 may come.', undefined], ['May 14', 'In May, her 14th book', 'May'], ['2025-05-16', 'No date.', undefined],
    ['9 AM', '"21:00"', '21:00'], ['9 PM', '9:0-17:0', '17:0'], ['10:30 PM', '11:0-22:0', '22:0'], ['2 to 4 PM', '13:00-16:00', '13:00'],
    ['14:30', 'No time.', undefined], ['midnight', '11:0-22:0', '22:0'], ['2 AM', '2025-05-16T14:30:00+02:00', '14:30:00'],
    ['1960s', 'born in 1979', '1979'], ['RF-2219', 'RF-1000, RF-2291', 'RF-2291'], ['HAT139', 'HAT136', 'HAT136'], ['#4471', 'order #4417', '#4417'],
    ['June 30, 2024', 'Payable on June 30, 2025.\n 2025  2024', 'June 30, 2025'],
  ])('%s against %j', (claim, source, nearest) => {
    const traces = traced(`It is payable at ${claim}, they say.`, source);
    expect(traces).toMatchObject([{ text: claim, found: false, problem: 'not_found', why: expect.stringContaining(claim) }]);
    expect(traces[0]!.nearest?.text).toBe(nearest);
  });

  test('a date that a read cut short supports nothing', () => {
    const cut = read('a.txt', 'Due on May 16.', { range: { start: 0, end: 12 } });
    expect(traced('May 1', [cut])).toMatchObject([{ found: false }]);
  });
});

// prettier-ignore
test.each([
  'In March 27 million left.', 'In May 31 % left.', 'In March 25 people left.', 'Up to 5 may come.', 'A ratio of 7:11, or 1:30.', 'John 3:16',
  '4. May prevent colds', '1. April was wet', 'The top 10 May sellers',
  'A 16:9 screen', '60/2/5 = 6', 'Version 1.2.10', 'In 2011-12', 'In 2024', '5 out of 10', 'I am 5. Am I?', 'The Midnight Express',
  'https://example.org/2024/05/16/a', 'See other-2024-05-16.pdf', '~~May 9~~', 'ZX-4410', 'RF-12345', 'FY2024', 'USD500', 'COVID-19', 'Order #7001',
])('%s has nothing to trace', (answer) => {
  expect(traced(answer, 'On June 1 at 10:05, RF-2291, FY2023, USD400, COVID-20, #7002 and order 7001.')).toEqual([]);
});

describe('what is worked out', () => {
  // prettier-ignore
  test.each([
    ['Due March 31, 2025.', 'Dated March 1, 2025. Terms: net 30.', 'March 1, 2025 + 30 days = March 31, 2025'],
    ['Due February 29, 2024.', '{"start": "2023-08-31", "term_months": 6}', '2023-08-31 + 6 months = February 29, 2024'],
    ['Reply by May 2.', 'Reply two weeks before the hearing on May 16.', 'May 16 − 2 weeks = May 2'],
    ['It ends on December 31, 2025.', 'For one year from 1 January 2025.', '1 January 2025 + 1 year − 1 day = December 31, 2025'],
    ['Expect it by May 23.', 'Sent on 2025-05-16. Allow 5 business days.', '2025-05-16 + 5 working days = May 23'],
    ['In 10 days, on August 19.', 'Refunds take 10 days.', 'The day of the run + 10 days = August 19'],
    ['It lands at 1:30 AM.', 'It leaves at 11 PM and takes 2 hours 30 minutes.', '11 PM + 2 hours 30 minutes = 1:30 AM'],
    ['The call is at 5 PM ET.', 'The call is at 2:00 p.m. PT.', '2:00 p.m. PT + 3 h = 5 PM'],
  ])('%s', (answer, source, excerpt) => {
    expect(traced(answer, source)).toMatchObject([{ found: true, basis: 'recomputed', isRecomputed: true, excerpt }]);
  });

  test('an interval may come from the calculator, but not from nowhere', () => {
    const source = read('a.txt', 'He leaves at 1 PM to drive 150 miles at 50 mph.');
    const answer = 'It takes 3 hours, so he arrives at 4 PM.';
    expect(traced(answer, [source, calculated('150/50')])).toMatchObject([{ isRecomputed: true }]);
    expect(traced(answer, [source])).toMatchObject([{ found: false }]);
  });

  test.each(['Due March 30, 2025.', 'Due January 30, 2025.'])('%s is worked out wrongly', (answer) => {
    expect(traced(answer, 'Dated March 1, 2025. Terms: net 30.')).toMatchObject([{ found: false }]);
  });
});

describe('what needs no trace', () => {
  test.each(['August 9, 2031', '2031-08-10', 'Today is August 9.', 'As of August 2031'])('%s', (answer) => {
    expect(traced(answer, 'Nothing.')).toMatchObject([{ found: true, basis: 'constant' }]);
  });

  test.each(['August 11, 2031', 'Payable on August 9.'])('%s is not the day of the run', (answer) => {
    expect(traced(answer, 'Nothing.')).toMatchObject([{ found: false }]);
  });

  test('a file’s name, which also supports the date in it', () => {
    expect(traced('Minutes 7 2025-05-16.txt is of May 16.', [read('old/Minutes 7 2025-05-16.txt')])).toMatchObject([
      { text: 'Minutes 7 2025-05-16.txt', basis: 'constant' },
      { text: 'May 16', basis: 'source', location: 'file name' },
    ]);
  });
});

test('a document is traced to a tool’s result', () => {
  const write = called('write_document', { name: 'a.csv', content: 'id,due\nRF-2291,2025-05-17' }, { name: 'a.csv' });
  const refund = called('shop__refund', {}, { id: 'RF-2291', due: '2025-05-16' });
  expect(traced('Done.', [refund, write])).toMatchObject([
    { text: 'RF-2291', document: 'a.csv', basis: 'tool', evidence_id: 'e1' },
    { text: '2025-05-17', document: 'a.csv', found: false, nearest: { text: '2025-05-16' } },
  ]);
});

describe('at random', () => {
  const options = { seed: 16, numRuns: 300 };
  const inUtc = (locale: string, style: Intl.DateTimeFormatOptions) =>
    new Intl.DateTimeFormat(locale, { ...style, timeZone: 'UTC' });

  test('a date agrees with itself in any spelling, and never with the next day', () => {
    const locales = ['en-US', 'en-GB', 'de', 'fr', 'es', 'it', 'pt', 'nl', 'sv', 'pl', 'ru', 'ja'];
    const long = locales.map((locale) => inUtc(locale, { dateStyle: 'long' }));
    const numeric = ['en-US', 'en-GB', 'de', 'sv', 'ja'].map((locale) => inUtc(locale, {}));
    const spelling = fc.constantFrom(...long, ...numeric);
    fc.assert(
      fc.property(fc.integer({ min: 0, max: 20_000 }), spelling, spelling, (days, source, answer) => {
        const day = days * 86_400_000;
        const text = `Due: ${source.format(day)}`;
        expect(traced(answer.format(day), text)).toMatchObject([{ found: true }]);
        expect(traced(answer.format(day + 86_400_000), text)).toMatchObject([{ found: false }]);
      }),
      options,
    );
  });

  test('a time agrees with itself on either clock, and never with the other half of the day', () => {
    const clock = inUtc('en-US', { timeStyle: 'short' });
    fc.assert(
      fc.property(fc.integer({ min: 0, max: 1439 }), (minutes) => {
        const source = new Date(minutes * 60_000).toISOString();
        expect(traced(clock.format(minutes * 60_000), source)).toMatchObject([{ found: true }]);
        expect(traced(clock.format((minutes + 720) * 60_000), source)).toMatchObject([{ found: false }]);
      }),
      options,
    );
  });

  test('any text gives traces that are in order and apart, and is supported by itself', () => {
    const pieces = 'May|märz|3|16|31|2025|0|00|-|/|.|:|, | | | |\n| to |th|PM|noon|RF-|#|s| days|T|月'.split('|');
    const texts = fc.array(fc.constantFrom(...pieces), { maxLength: 14, size: 'max' }).map((some) => some.join(''));
    fc.assert(
      fc.property(texts, texts, (answer, source) => {
        let reached = 0;
        for (const { span, text, found, problem } of traced(answer, source)) {
          expect(span.start).toBeGreaterThanOrEqual(reached);
          expect([text, problem]).toEqual([textAt(answer, span), found ? undefined : 'not_found']);
          reached = span.end;
        }
        expect(traced(answer, answer).filter(({ found }) => !found)).toEqual([]);
      }),
      { ...options, numRuns: 3000 },
    );
  });
});
