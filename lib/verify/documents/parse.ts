import { parseAllDocuments } from 'yaml';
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

/** The values of a file's documents, without those that hold nothing. */
export function parseYamlDocuments(content: string): unknown[] {
  try {
    const values = parseAllDocuments(content, { merge: true }).map((document): unknown => {
      if (document.errors[0]) throw document.errors[0];
      return document.toJS();
    });
    return values.filter((value) => value !== null);
  } catch (error) {
    const line = (error as { linePos?: { line: number }[] }).linePos?.[0]?.line;
    throw new Unparseable(line, messageOf(error).replace(/ at line \d+[^]*/, ''));
  }
}

/** The separator that the header has most of. */
function separatorOf(content: string): string {
  const header = /\S.*/.exec(content.replace(/"[^"]*"/g, 'x'))?.[0] ?? '';
  return SEPARATORS.slice(0, 3).reduce((a, b) => (header.split(b).length > header.split(a).length ? b : a));
}

const TABLE_RULE = /^\|?(?: ?:?-{3,}:? ?\|)+(?: ?:?-{3,}:?)?\s*$/;

/** Every row must have the header's number of cells. */
export function parseCsvDocument(content: string, isTsv: boolean): CsvRow[] {
  let rows;
  try {
    rows = isTsv ? readCsv(content, '\t', { lenient: true }) : readCsv(content, separatorOf(content));
  } catch (error) {
    throw new Unparseable((error as { lines?: number }).lines, messageOf(error).replace(/:[^]*/, '').toLowerCase());
  }
  const rule = rows.find(({ cells }) => cells.length === 1 && TABLE_RULE.test(cells[0]!));
  if (rule) throw new Unparseable(rule.line, 'a Markdown table is no CSV file');
  const width = rows[0]?.cells.length ?? 0;
  const odd = rows.find(({ cells }) => cells.length !== width || cells[0]!.startsWith('```'));
  if (odd?.cells[0]!.startsWith('```')) throw new Unparseable(odd.line, 'a code fence is no part of a CSV file');
  if (odd) throw new Unparseable(odd.line, `the row has ${counted(odd.cells.length, 'cell')}, and the header ${width}`);
  return rows;
}
