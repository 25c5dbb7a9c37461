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

/** Each figure is rounded, in another scale, and compared with its row's and column's labels. */
function timeTables(characters: number, layout: (rows: string[][]) => [string, string]): Promise<number> {
  const rows = linesOf(characters * 1.1).map(({ words }, row) => [
    words.split(' ').slice(0, 8).join(' '),
    String(100_003 + row * 70),
    String(9_100_003 + row * 70),
  ]);
  const answer = Array.from({ length: 1000 }, (_, index) => {
    const [label, figure] = rows[Math.floor((index * rows.length) / 1000)]!;
    return `- ${label}: $${(Number(figure) / 1000).toFixed(2)} million in 2031`;
  });
  const [name, text] = layout([['Item ($ thousands)', '2031', '2030'], ...rows]);
  return timeOf([{ kind: 'numbers_supported' }], recordOf(answer.join('\n'), [read(name, text)]));
}

const asCsv = (rows: string[][]): [string, string] => ['report.csv', rows.map((cells) => cells.join(',')).join('\n')];

/** Tables of 25 rows, between paragraphs. */
function asReport([header, ...rows]: string[][]): [string, string] {
  const lineOf = (cells: string[]) => `| ${cells.join(' | ')} |\n`;
  const lines = rows.map((cells, row) => (row % 25 ? '' : `\nMore follows.\n\n${lineOf(header!)}`) + lineOf(cells));
  return ['report.md', lines.join('')];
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
  report(
    '1,000 figures against 5 MB of tables: one CSV file, and many Markdown tables',
    `${ms(await timeTables(5e6, asCsv))}, ${ms(await timeTables(5e6, asReport))}`,
  );
}
