import clsx from 'clsx';
import type { QueryOutput } from '@/lib/contract/queries';
import { counted, grouped, shorten } from '@/lib/text/wording';

const LONGEST_CELL = 300;

/** What `query_table` gave, and how it read the file. */
export function QueryResult({ columns, rows, cut, tables, sha256 }: QueryOutput) {
  const isNumeric = columns.map((_, column) => rows.some((row) => typeof row[column] === 'number'));
  const cellStyle = (column: number) => clsx('px-2 py-1', isNumeric[column] ? 'text-right' : 'text-left');
  const facts = [
    cut ? `Only the first ${counted(rows.length, 'row')} of the result.` : `${counted(rows.length, 'row')}.`,
    ...tables.flatMap((table) => [`The table ${table.name} has ${grouped(table.rows)}.`, ...table.notes]),
  ];
  return (
    <div className="space-y-1.5">
      <div
        role="region"
        aria-label="The result of the query"
        tabIndex={0}
        className="max-h-64 w-fit max-w-full overflow-auto rounded-md border border-line print:max-h-none"
      >
        <table className="font-mono text-xs whitespace-nowrap">
          <thead className="sticky top-0 bg-subtle">
            <tr>
              {columns.map((name, column) => (
                <th key={column} scope="col" className={clsx(cellStyle(column), 'font-medium')}>
                  {shorten(name, LONGEST_CELL)}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row, index) => (
              <tr key={index} className="border-t border-line">
                {row.map((cell, column) => (
                  <td key={column} className={clsx(cellStyle(column), cell === null && 'text-muted')}>
                    {shorten(String(cell ?? 'NULL'), LONGEST_CELL)}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <p className="text-xs text-muted">
        {facts.join(' ')} SHA-256 <span className="font-mono">{sha256}</span>
      </p>
    </div>
  );
}
