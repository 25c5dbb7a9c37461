// Reads CSV and its kin, whichever separator they have.
import Papa from 'papaparse';
import { plainDigits } from '../../text/numeral';
import { Unreadable } from '../formats/extracted';
import { commonest, type Grid } from './grid';

/** Where two fit as well, the earlier wins: a comma is the likeliest to stand inside a cell. */
const SEPARATORS = ['\t', ';', '|', ','];
const NO_SEPARATOR = '\x1f';
/** As a table is copied out of a chat. */
const FENCED = /^```\w*\n([^]*)\n```\s*$/;
const SAMPLE = { characters: 2 ** 18, rows: 200 };
const LEAST_SHARE_SPLIT = 0.3;

function parse(text: string, delimiter: string, options: Papa.ParseConfig<string[]> = {}) {
  // Papa Parse sees a quote only right after the separator.
  const padded = new RegExp(`[${delimiter}] +"`).test(text);
  const tight = padded ? text.replace(new RegExp(`("[^"]*")|(?<=[${delimiter}]) +(?=")`, 'g'), '$1') : text;
  return Papa.parse<string[]>(tight, { delimiter, newline: '\n', ...options });
}

/** The share of the first rows that a separator cuts into the same number of cells. */
function fitOf(sample: string, separator: string): number {
  const { data } = parse(sample, separator, { preview: SAMPLE.rows, skipEmptyLines: true });
  const widths = data.map((row) => row.length);
  const usual = commonest(widths.filter((width) => width > 1));
  return widths.filter((width) => width === usual).length / widths.length;
}

/** One column of numbers such as 1,50 under a header is not two columns under a title. */
function isOneColumnOfNumbers(sample: string): boolean {
  const [header = '', ...lines] = sample.split('\n', SAMPLE.rows).filter(Boolean);
  const isNumber = (line: string) => plainDigits(line.replace(/[\p{Sc}%()-]/gu, '').trim()) !== null;
  return !header.includes(',') && lines.length > 0 && lines.every(isNumber);
}

function separatorOf(text: string): string {
  const sample = text.slice(0, SAMPLE.characters);
  const fits = SEPARATORS.map((separator) => fitOf(sample, separator));
  const best = Math.max(...fits);
  const separator = SEPARATORS[fits.indexOf(best)];
  if (!separator || !best) return NO_SEPARATOR;
  // Rows may leave out their empty cells, but then the header shows the separator.
  if (best < LEAST_SHARE_SPLIT && !sample.split('\n', 1)[0]!.includes(separator)) return NO_SEPARATOR;
  return separator === ',' && isOneColumnOfNumbers(sample) ? NO_SEPARATOR : separator;
}

function rowsOf(text: string, separator: string): string[][] {
  const { data, errors } = parse(text, separator);
  const [error] = errors;
  if (!error) return data;
  // Many programs write tabs with no quoting at all, so there a quote may be just a character.
  if (separator === '\t') return text.split('\n').map((line) => line.split('\t'));
  throw new Unreadable(`has a quotation mark in row ${(error.row ?? 0) + 1} that does not match. Correct that row.`);
}

/** `="007"` is how an export keeps a spreadsheet from dropping the zeros. */
const tidied = (cell: string) => (cell.startsWith('="') && cell.endsWith('"') ? cell.slice(2, -1) : cell).trim();

export function delimitedGrid(content: string): Grid {
  const text = content
    .replace(/\r+\n|\r/g, '\n')
    .replace(/\0|\x1a\s*$/g, '')
    .replace(FENCED, '$1');
  const [hint, declared] = /^"?sep=([\t;|,])"?(?=\n)/i.exec(text) ?? [''];
  const body = text.slice(hint.length);
  const separator = declared ?? separatorOf(body);
  const rows = rowsOf(body, separator);
  for (const row of rows) {
    for (let column = 0; column < row.length; column++) row[column] = tidied(row[column]!);
    if (!row.some(Boolean)) row.length = 0;
  }
  return { name: 'data', rows, separator };
}
