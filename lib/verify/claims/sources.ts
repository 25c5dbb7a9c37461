// All that a claim can rest on: what the executor's calls returned, less the model's own words.
import { formatOf } from '../../contract/documents';
import { isBareNumber } from '../../text/expression';
import { tryParseJson } from '../../text/json';
import type { Calculation } from '../calculations';
import { queryResults, type QueryResult } from '../queries';
import type { Examined } from '../record';
import { readPassages, toolCalls, toolPassage, type Passage } from '../tracing/passages';
import { echoBlanker } from './echoes';

export interface ClaimSource extends Omit<Passage, 'whole'> {
  format: 'csv' | 'json' | 'text';
}

function formatOfFile(path: string): ClaimSource['format'] {
  const format = path.endsWith('.jsonl') ? 'json' : formatOf(path);
  return format === 'csv' || format === 'json' ? format : 'text';
}

const AGGREGATE = /^(?:total|sum|count|number|average|avg|mean|median|min|minimum|max|maximum|share|of|per)$/;
const partsOf = (name: string): string[] => name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

/** An alias is the model's own text. Of it, only the names of the columns behind it and words such as "total" are kept. */
function headerOf({ columns, columnsBehind }: QueryResult, index: number): string {
  const behind = columnsBehind(index).map(({ name }) => name);
  const aggregates = partsOf(columns[index]!).filter((word) => AGGREGATE.test(word));
  return behind.includes(columns[index]!) ? columns[index]! : [...aggregates, ...behind].join(' ') || 'count';
}

const asCell = (text: string) => (/[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);

function querySources(result: QueryResult): ClaimSource[] {
  const { evidence, path, columns, rows } = result;
  const body = rows.map((cells, row) =>
    cells.map((cell, column) => (result.isSupplied(row, column) ? '' : String(cell ?? ''))),
  );
  if (!body.flat().some(Boolean)) return [];
  const header = columns.map((_, index) => headerOf(result, index));
  const text = [header, ...body].map((cells) => cells.map(asCell).join(',')).join('\n');
  return [{ basis: 'source', source: path, text, format: 'csv', locate: () => ({ evidence, location: null }) }];
}

function calculationSources({ evidence, source, expression, result }: Calculation): ClaimSource[] {
  if (isBareNumber(expression)) return [];
  const text = `${source} = ${result.toString()}`;
  return [{ basis: 'tool', source: evidence.tool, text, format: 'text', locate: () => ({ evidence, location: null }) }];
}

/** The runner and the verifier both ask, and get the same texts in the same order. */
export function claimSourcesIn(record: Examined): ClaimSource[] {
  const withoutEchoes = echoBlanker(record.evidence);
  const files = readPassages(record).map((file) => ({ ...file, format: formatOfFile(file.source!) }));
  const results = toolCalls(record)
    .filter(({ output, text }) => output !== null || text)
    .map((call): ClaimSource => {
      const isJson = typeof call.output !== 'string' || typeof tryParseJson(call.output) === 'object';
      return { ...toolPassage(call), format: isJson && !call.text ? 'json' : 'text' };
    });
  return [
    ...files,
    ...results,
    ...queryResults(record).flatMap(querySources),
    ...record.calculations().flatMap(calculationSources),
  ]
    .map((source) => ({ ...source, text: withoutEchoes(source) }))
    .filter(({ text }) => /[\p{L}\p{N}]/u.test(text));
}
