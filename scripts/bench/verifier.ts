import { calculated, read, recordOf, verify } from '../../lib/testing/records';
import type { Criterion } from '../../lib/verify/criteria/registry';
import { medianTime, ms, report } from './tools';

const WORDS =
  'revenue costs margin shops frames rose fell during spring autumn north south sharply slowly against plan'.split(' ');

/** Lines that all differ, each with a figure and words enough to quote. */
function linesOf(characters: number): { figure: string; words: string }[] {
  return Array.from({ length: characters / 80 }, (_, line) => ({
    figure: (100_003 + line * 7).toLocaleString('en-US'),
    words: Array.from(
      { length: 9 },
      (_, place) => WORDS[Math.floor((line * 2_654_435_761) / 13 ** place) % WORDS.length],
    ).join(' '),
  }));
}

async function timeOf(criteria: Criterion[], record: ReturnType<typeof recordOf>): Promise<number> {
  if (verify(criteria, record).outcome !== 'verified') throw new Error('The record was not verified.');
  return medianTime(3, () => verify(criteria, record));
}

function timeTracing(characters: number): Promise<number> {
  const lines = linesOf(characters);
  const spread = (count: number) =>
    Array.from({ length: count }, (_, index) => lines[Math.floor((index * lines.length) / count)]!);
  const answer = [
    ...spread(1000).map(({ figure }) => `It was ${figure}.`),
    ...spread(100).map(({ words }) => `It says "${words}".`),
  ].join('\n');
  const source = lines.map(({ figure, words }) => `${words} to $${figure}.\n`).join('');
  return timeOf(
    [{ kind: 'numbers_supported' }, { kind: 'quotes_supported' }],
    recordOf(answer, [read('report.txt', source)]),
  );
}

function timeBasic(characters: number): Promise<number> {
  const answer = `${linesOf(characters)
    .map(({ figure, words }) => `**${words}** to $${figure}.\n`)
    .join('')}Answer: 576, by a.md`;
  const criteria: Criterion[] = [
    { kind: 'calculation_matches', value: 576, conclusion: true },
    { kind: 'answer_contains', value: 'answer' },
    { kind: 'source_read', value: 'a.md' },
  ];
  return timeOf(criteria, recordOf(answer, [calculated('192*3'), read('a.md')]));
}

export async function verifier(): Promise<void> {
  report(
    'Three basic criteria on an answer of 0.2 MB, and of 2 MB',
    `${ms(await timeBasic(2e5))}, ${ms(await timeBasic(2e6))}`,
  );
  report(
    '1,000 figures and 100 quotes against 0.5 MB read, and 5 MB',
    `${ms(await timeTracing(5e5))}, ${ms(await timeTracing(5e6))}`,
  );
}
