import { columnKey, type CsvRow } from '../../text/csv';
import { quote } from '../../text/wording';
import type { Problem } from '../problems';
import { cellText, damageTo } from './cells';
import { columnLetters, isCriterion, isNumeric, isSwitch, type Column } from './columns';
import { saysYes } from './yes-no';

export type Columns = (Column | undefined)[];

/** Says why a number can be read in two ways, if it can. */
type Ambiguity = (cell: string) => string | undefined;

export function inCell(row: number, index: number, column: Column | undefined, message: string): Problem {
  if (index < 0) return { at: row, text: `Row ${row}: ${message}` };
  return { at: row, text: `Row ${row}, column ${columnLetters(index)}${column ? ` (${column})` : ''}: ${message}` };
}

function objectionTo(cell: string, column: Column, ambiguity: Ambiguity): string | undefined {
  if (column === 'name') return undefined;
  const damage = damageTo(cell);
  if (damage) return damage;
  if (isNumeric(column)) return ambiguity(cellText(cell));
  if (isSwitch(column) && saysYes(cellText(cell)) === undefined)
    return `This must be yes or no. The cell holds ${quote(cell)}.`;
  return undefined;
}

/** A spreadsheet may write 1 as 1.0. What is no whole number stays text, for the schema to refuse. */
const countIn = (text: string) => (/^\d+(?:[.,]0+)?$/.test(text) ? parseInt(text) : text);

export function readRow({ cells, row }: CsvRow, columns: Columns, ambiguity: Ambiguity) {
  const criteria: object[] = [];
  const requirements: Record<string, unknown> = { criteria };
  const task: Record<string, unknown> = { requirements };
  /** The place of each criterion's cell. */
  const criterionCells: number[] = [];
  const problems: Problem[] = [];

  for (const [index, written] of cells.entries()) {
    const column = columns[index];
    const cell = written.trim();
    if (!column || !cell) continue;

    const objection = objectionTo(cell, column, ambiguity);
    if (objection) problems.push(inCell(row, index, column, objection));
    // A message is kept even so, or it would also be reported as missing.
    if (objection && column !== 'message') continue;

    const value = cellText(cell);
    if (column === 'message' || column === 'name') {
      task[column] = value;
    } else if (!isCriterion(column)) {
      requirements[column] = column === 'max_recoveries' ? countIn(value) : columnKey(value);
    } else if (!isSwitch(column) || saysYes(value)) {
      criteria.push(isSwitch(column) ? { kind: column } : { kind: column, value });
      criterionCells.push(index);
    }
  }
  return { task, criterionCells, problems };
}
