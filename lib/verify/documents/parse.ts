import { parseDocument } from 'yaml';
import { readCsv, SEPARATORS, type CsvRow } from '../../text/csv';
import { parseJson } from '../../text/json';
import { counted, messageOf, shorten } from '../../text/wording';

export class Unparseable extends Error {
  constructor(line: number | undefined, cause: string) {
    super(`${line ? `line ${line}: ` : ''}${shorten(cause, 200)}`);
  }
}

export function parseJsonDocument(content: string): unknown {
  try {
    return parseJson(content.replace(/^\ufeff/, ' '), Number);
  } catch (error) {
    const [, cause = messageOf(error), position] = /^([^]*) at position (\d+)$/.exec(messageOf(error)) ?? [];
    throw new Unparseable(position ? content.slice(0, Number(position)).split('\n').length : undefined, cause);
  }
}

export function parseYamlDocument(content: string): unknown {
  try {
    const document = parseDocument(content);
    if (document.errors[0]) throw document.errors[0];
    return document.toJS();
  } catch (error) {
    const line = (error as { linePos?: { line: number }[] }).linePos?.[0]?.line;
    throw new Unparseable(line, messageOf(error).replace(/ at line \d+[^]*/, ''));
  }
}

/** The separator is the one that the header has most of. Every row must have the header's number of cells. */
export function parseCsvDocument(content: string): CsvRow[] {
  const header = /\S.*/.exec(content.replace(/"[^"]*"/g, 'x'))?.[0] ?? '';
  const separator = SEPARATORS.slice(0, 3).reduce((a, b) => (header.split(b).length > header.split(a).length ? b : a));
  let rows;
  try {
    rows = readCsv(content, separator);
  } catch (error) {
    throw new Unparseable((error as { lines?: number }).lines, messageOf(error).replace(/:[^]*/, '').toLowerCase());
  }
  const width = rows[0]?.cells.length ?? 0;
  const odd = rows.find(({ cells }) => cells.length !== width || cells[0]!.startsWith('```'));
  if (odd?.cells[0]!.startsWith('```')) throw new Unparseable(odd.line, 'a code fence is no part of a CSV file');
  if (odd) throw new Unparseable(odd.line, `the row has ${counted(odd.cells.length, 'cell')}, and the header ${width}`);
  return rows;
}
