import type { CsvRow } from '../../text/csv';
import { quote } from '../../text/wording';
import type { Draft } from '../draft';
import { refusal, type Problem } from '../problems';
import { ambiguityAmong } from './cells';
import { columnOf, isCriterion, isNumeric, whyUnknown, type Column } from './columns';
import { inCell, readRow, type Columns } from './row';
import { readTable, type Table } from './table';

function headerProblems({ cells, row }: CsvRow, columns: Columns): Problem[] {
  const problems = cells.flatMap((heading, index) => {
    const column = columns[index];
    if (!column) return heading.trim() ? [inCell(row, index, column, whyUnknown(heading.trim()))] : [];
    const isRepeat = !isCriterion(column) && columns.indexOf(column) < index;
    return isRepeat ? [inCell(row, index, column, 'Only a criterion’s column can be repeated.')] : [];
  });
  if (columns.includes('message')) return problems;
  const missing = inCell(row, -1, undefined, 'The header needs a column “message”.');
  throw refusal(columns.some(Boolean) ? [missing, ...problems] : [missing, ...problems.slice(0, 1)]);
}

/** The place of a cell that the header has no room for, or -1. */
function strayCell({ cells }: CsvRow, { header, separator }: Table, columns: Columns): number {
  const stray = cells.findIndex((cell, index) => cell.trim() && !header.cells[index]?.trim());
  if (stray >= 0 || separator !== ',' || cells.length <= columns.length) return stray;
  // The comma of an unquoted 3,5 may have pushed only empty cells off the end.
  return cells.findIndex(
    (cell, index) => isNumeric(columns[index - 1]) && /\d$/.test(cells[index - 1]!) && /^\d/.test(cell),
  );
}

export function readCsvTasks(text: string): Draft | null {
  const table = readTable(text);
  if (!table) return null;
  const { header, rows, separator } = table;
  const columns = header.cells.map(columnOf);
  const numbers = rows.flatMap(({ cells }) => cells.filter((_, index) => isNumeric(columns[index])));
  const ambiguity = ambiguityAmong(numbers, separator);
  const problems = headerProblems(header, columns);

  // The other cells of a row that has too many are out of place, so their faults would mislead.
  const sound = rows.filter((row) => {
    const stray = strayCell(row, table, columns);
    if (stray < 0) return true;
    const advice = `Put a cell that holds ${separator === '\t' ? 'a tab' : quote(separator)} in double quotes, or add a heading.`;
    problems.push(inCell(row.row, stray, undefined, `${quote(row.cells[stray]!.trim())} is an extra cell. ${advice}`));
    return false;
  });
  const tasks = sound.map((row) => {
    const read = readRow(row, columns, ambiguity);
    for (const problem of read.problems) problems.push(problem);
    return read.task;
  });

  const place: Draft['place'] = ({ path, message }) => {
    const [, task, field = '', criterion] = /^\[(\d+)\](?:\.requirements)?(?:\.(\w+)(?:\[(\d+)\])?)?/.exec(path) ?? [];
    const row = sound[Number(task)];
    if (!row) return { at: 0, text: message };
    const index = criterion
      ? (readRow(row, columns, ambiguity).criterionCells[Number(criterion)] ?? -1)
      : columns.indexOf(field as Column);
    const cell = row.cells[index]?.trim();
    return inCell(row.row, index, columns[index], cell ? `${message} The cell holds ${quote(cell, 60)}.` : message);
  };
  return { content: tasks, problems, place };
}
