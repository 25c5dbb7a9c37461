import fc from 'fast-check';
import { expect, test } from 'vitest';
import { textAt } from '../../text/span';
import type { SourceText } from '../judgment';
import { passagePicker } from './picker';

const prose = (text: string): SourceText => ({ text, format: 'text' });
const FILLER = 'Gulls circled over the grey harbour wall all morning. '.repeat(20);
const premiseOf = (sources: SourceText[], statement: string, characters = 120) =>
  passagePicker(sources)(statement, characters).premise;

test('the most telling passage comes first, whichever source has it', () => {
  const sources = [prose(FILLER), prose(`${FILLER}The council rejected the plan for a tunnel. ${FILLER}`)];
  const [first] = passagePicker(sources)('The tunnel plan was approved.', 300).excerpts;
  expect(textAt(sources[first!.source]!.text, first!)).toBe('The council rejected the plan for a tunnel.');
});

test('a claim can rest on two passages that are far apart', () => {
  const text = `The bridge is shut. The bridge is old. ${FILLER}Ferries cost two euros.`;
  expect(premiseOf([prose(text)], 'The bridge is shut, and ferries cost two euros.', 45)).toBe(
    'The bridge is shut. Ferries cost two euros.',
  );
});

test('a pronoun brings the sentence that explains it', () => {
  const text = `${FILLER}Ada Example is the mayor. She resigned on Friday. ${FILLER}`;
  expect(premiseOf([prose(text)], 'Someone resigned on Friday.', 55)).toBe(
    'Ada Example is the mayor. She resigned on Friday.',
  );
});

test('a sentence that a PDF wrapped stays whole', () => {
  expect(premiseOf([prose('The council did not\napprove the tunnel.\nBuses run.')], 'Tunnel approved.', 10)).toBe(
    'The council did not approve the tunnel.',
  );
});

test.each<[SourceText['format'], string]>([
  ['csv', 'route;state;fare\nWest;open;3\nEast;shut;2\n'],
  ['text', '| route | state | fare |\n|---|---|---|\n| West | open | 3 |\n| East | shut | 2 |'],
  ['text', 'route\tstate\tfare\nWest\topen\t3\nEast\tshut\t2\n'],
])('a row comes with its headers: %s %j', (format, text) => {
  expect(premiseOf([{ text, format }], 'East is open.', 10)).toMatch(
    /^(?:East|West): state is (?:shut|open); fare is \d\.$/,
  );
});

const SHOPS: SourceText = {
  format: 'json',
  text: JSON.stringify([
    { name: 'Oslo', city_centre: true, freeWifi: true, takeOut: null },
    { name: 'Lima', city_centre: true, freeWifi: false, note: `${FILLER}\n"Soup" is served.` },
  ]),
};

test.each([
  ['Lima has free Wi-Fi.', 'name is Lima. It does not have free wifi.'],
  ['Oslo has free Wi-Fi.', 'name is Oslo. It has free wifi.'],
  ['Oslo offers takeout.', 'name is Oslo. Nothing is known of take out.'],
  ['Soup is served.', '"Soup" is served.'],
])('a record is put into words: %s', (statement, premise) => expect(premiseOf([SHOPS], statement, 10)).toBe(premise));

test('a flag is that of its own record, wherever it stands in it', () => {
  const text = '[{"name":"Alpha","a":true,"b":true,"wifi":true},{"name":"Beta","a":true,"b":true,"wifi":false}]';
  expect(premiseOf([{ text, format: 'json' }], 'Beta has wifi.', 10)).toBe('name is Beta. It does not have wifi.');
});

test('hours are given as people say them', () => {
  const hours: SourceText = { format: 'json', text: '{"hours": {"Monday": "9:0-17:30"}}' };
  expect(premiseOf([hours], 'It opens on Monday.')).toBe('hours: monday is 9:00 AM to 5:30 PM.');
});

test('with nothing to pick from, nothing is picked', () => {
  expect(passagePicker([])('Buses run.', 300)).toEqual({ excerpts: [], premise: '' });
});

test('every excerpt of any source lies within it', () => {
  const piece = fc.constantFrom(...'bus|Tram 5|. |\n|\t|,|"|":|{|}|[|]|true|null|\\n|\\|   |12'.split('|'), ' | ');
  const format = fc.constantFrom('csv' as const, 'json' as const, 'text' as const);
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 60, size: 'max' }), format, (pieces, one) => {
      const text = pieces.join('');
      for (const { start, end } of passagePicker([{ text, format: one }])('The bus and tram 5.', 500).excerpts) {
        expect([start >= 0, end > start, end <= text.length]).toEqual([true, true, true]);
      }
    }),
    { seed: 17, numRuns: 1000 },
  );
});
