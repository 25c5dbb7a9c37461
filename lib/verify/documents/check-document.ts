import type { WrittenDocument } from '../../contract/documents';
import { columnKey, type CsvRow } from '../../text/csv';
import { isJsonObject, type JsonObject } from '../../text/json';
import { showsNothing } from '../../text/markdown/shown';
import { extensionOf, samePath } from '../../text/paths';
import { isBlank } from '../../text/phrases';
import { counted, listed, quote } from '../../text/wording';
import { errorOf } from '../calls';
import type { Criterion, Reason } from '../criteria/document-valid';
import type { Finding, Findings } from '../finding';
import type { Examined } from '../record';
import { headingKey, headingsOf, isSameHeading } from './headings';
import { compileSchema, describeSchemaError } from './json-schema';
import { parseCsvDocument, parseJsonDocument, parseYamlDocuments, Unparseable } from './parse';

/** A part that passes unless there is a `problem`. */
function requirement(
  label: string,
  expected: string,
  met: string,
  problem: string | false | undefined,
): Finding<Reason> {
  if (problem) return { label, expected, observed: problem, failure: 'document_invalid', says: `But ${problem}.` };
  return { label, expected, observed: met, says: `It ${met}.` };
}

function checkSchema(schema: JsonObject, values: unknown[]): Finding<Reason> {
  const validate = compileSchema(schema);
  const problem = !values.every((value) => validate(value)) && describeSchemaError(validate.errors!.at(-1)!);
  return requirement('Its schema', 'fits the schema', 'fits the schema', problem);
}

/** A rule, an ellipsis that stands for more rows, and the header over again are none of the table's rows. */
const holdsData = ({ cells }: CsvRow, header: CsvRow) =>
  cells.some((cell) => /[^\s\p{Cf}.…:-]/u.test(cell)) && cells.some((cell, at) => cell !== header.cells[at]);

function* checkTable({ columns, min_rows }: Criterion, [header, ...rows]: CsvRow[]): Generator<Finding<Reason>> {
  if (columns) {
    const present = header!.cells.map(columnKey);
    const missing = columns.filter((name) => !present.includes(columnKey(name))).map((name) => quote(name));
    yield requirement(
      'Its columns',
      listed(columns),
      'has the columns',
      missing.length > 0 && `there is no column ${listed(missing)}`,
    );
  }
  if (min_rows !== undefined) {
    const { length } = rows.filter((row) => holdsData(row, header!));
    const count = counted(length, 'row');
    yield requirement('Its rows', `at least ${min_rows}`, `has ${count}`, length < min_rows && `it has only ${count}`);
  }
}

function checkHeadings(required: string[], content: string): Finding<Reason> {
  const headings = headingsOf(content).map(({ text, hasContent }) => ({ key: headingKey(text), hasContent }));
  const problems = required.flatMap((name) => {
    const wanted = headingKey(name);
    const found = headings.filter(({ key }) => isSameHeading(key, wanted));
    if (!found.length) return `there is no heading ${quote(name)}`;
    return found.some(({ hasContent }) => hasContent) ? [] : `nothing stands under ${quote(name)}`;
  });
  return requirement('Its headings', listed(required), 'has the headings', listed(problems));
}

/** Null for a document that holds nothing. Throws an Unparseable. */
function checkOptions(criterion: Criterion, { name, format, content }: WrittenDocument): Finding<Reason>[] | null {
  if (format === 'json' || format === 'yaml') {
    const values = format === 'json' ? [parseJsonDocument(content)] : parseYamlDocuments(content);
    if (!values.length) return null;
    return criterion.schema ? [checkSchema(criterion.schema, values)] : [];
  }
  if (format === 'csv') {
    const rows = parseCsvDocument(content, extensionOf(name) === 'tsv');
    return rows.length ? [...checkTable(criterion, rows)] : null;
  }
  if (format === 'markdown' ? showsNothing(content) : isBlank(content)) return null;
  return criterion.headings ? [checkHeadings(criterion.headings, content)] : [];
}

function notWritten(name: string, record: Examined): Pick<Finding<Reason>, 'says' | 'evidence'> {
  const tries = record
    .callsTo('write_document')
    .filter(({ input }) => isJsonObject(input) && samePath(String(input.name), name));
  if (tries.length) return { evidence: tries, says: `Writing ${name} failed: ${errorOf(tries.at(-1)!)}` };
  const others = record.documents();
  const instead = others.length ? ` What was written: ${listed(others.map((other) => other.name))}.` : '';
  return { evidence: others.map(({ evidence }) => evidence), says: `${name} was never written.${instead}` };
}

export function checkDocumentValid(criterion: Criterion, record: Examined): Findings<Reason> {
  const name = criterion.value;
  const part = { label: 'The document', expected: `${name} is written, and parses` };
  const document = record.documents().find((written) => samePath(written.name, name));
  if (!document) return [{ ...part, failure: 'not_written', observed: 'never written', ...notWritten(name, record) }];

  const written = { ...part, evidence: [document.evidence] };
  try {
    const options = checkOptions(criterion, document);
    if (!options)
      return [
        { ...written, failure: 'document_invalid', observed: 'blank', says: `${name} was written, but is blank.` },
      ];
    return [{ ...written, observed: 'it parses', says: `${name} was written, and parses.` }, ...options];
  } catch (error) {
    if (!(error instanceof Unparseable)) throw error;
    return [
      {
        ...written,
        failure: 'unparseable',
        observed: error.message,
        says: `${name} does not parse: ${error.message}.`,
      },
    ];
  }
}
