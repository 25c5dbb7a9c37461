import { z } from 'zod';
import { filledText } from '../contract/fields';
import { queryOutputSchema, type QueryOutput } from '../contract/queries';
import { describeTable } from '../sources/query/describe';
import { counted } from '../text/wording';
import { defineTool } from './tool';

const LONGEST_SQL = 10_000;

function tellResult({ path, columns, rows, cut, tables }: QueryOutput): string {
  const count = counted(rows.length, 'row');
  const extent = cut ? `the result was cut after ${count}. Narrow the query, or let it count and add` : count;
  return [`${path}: ${extent}.`, JSON.stringify({ columns, rows }), ...tables.map(describeTable)].join('\n');
}

export const queryTable = defineTool({
  name: 'query_table',
  description:
    'Runs one SQLite SELECT over a CSV, TSV or XLSX file from the sources folder. Use it to count, add up or filter ' +
    'rows. A CSV’s table is called data; a workbook’s tables have their sheets’ names.',
  input: z.strictObject({
    path: z.string().describe('The file’s name as it was given, with no folder put before it.'),
    sql: filledText(LONGEST_SQL).describe(
      'To see the columns: SELECT * FROM data LIMIT 5. Dividing whole numbers drops the remainder, so write 100.0.',
    ),
  }),
  output: queryOutputSchema,
  hasEffects: false,
  run: ({ path, sql }, { sources, signal }) => sources.query(path, sql, signal),
  tell: tellResult,
});
