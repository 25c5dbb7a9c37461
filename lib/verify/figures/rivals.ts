// Whether a claim gives a cell's figure the name of another row or column.
import type { Cell, Table } from '../../text/tables/table';
import { isInLabels, labelOf, linesNamed, type Label, type Line } from './labels';
import { PERIOD_KINDS, type Periods } from './periods';
import type { Subject } from './subject';
import { isGeneric, TOTAL } from './terms';

const isWithin = (terms: string[], all: Set<string>) => terms.every((term) => all.has(term));

/** Something around the figure speaks of its own line, in a word that the rival's label lacks. */
function speaksOf(own: Label, rival: Label, subject: Subject, isRivalGeneric: boolean): boolean {
  return [...own.terms].some((term) => {
    if (rival.terms.has(term)) return false;
    if (subject.named.has(term)) return true;
    return !isGeneric(term) && (subject.over.has(term) || (isRivalGeneric && subject.nearby.has(term)));
  });
}

/** "Cargo revenue" does not name the row "Revenue". */
function isQualified(name: string[], { phrase }: Subject, lines: Line[]): boolean {
  const places = phrase.flatMap((term, place) => (name.includes(term) ? place : []));
  const neighbours = [phrase[places[0]! - 1], phrase[places.at(-1)! + 1]];
  return neighbours.some((term) => term && !isGeneric(term) && !isInLabels(lines, term));
}

/** "Deferred revenue" names the longer label, though it names "Revenue" too. */
function narrows(rival: Label, own: Label, { phrase, named }: Subject): boolean {
  const isExtra = (term: string | undefined) => Boolean(term && rival.terms.has(term) && !own.terms.has(term));
  if (String(rival.names) === String(own.names)) return [...named].some(isExtra);
  return phrase.some(
    (term, place) => own.terms.has(term) && (isExtra(phrase[place - 1]) || isExtra(phrase[place + 1])),
  );
}

function isNamedInstead(rival: Label, own: Label, subject: Subject, lines: Line[]): boolean {
  const names = rival.names.filter(
    (name) => isWithin(name, subject.named) && name.some((term) => subject.phrase.includes(term)),
  );
  if (!names.length) return false;
  const isRivalGeneric = names.flat().every(isGeneric);
  if (speaksOf(own, rival, subject, isRivalGeneric)) return false;

  // A total, or a row with no label, goes by any name that is not exactly another's.
  if (own.names.flat().every((term) => term === TOTAL)) return isWithin(subject.phrase.filter(Boolean), rival.terms);
  if (own.names.every((name) => isWithin(name, subject.named))) return narrows(rival, own, subject);
  const others = names.filter((name) => !own.names.some((one) => String(one) === String(name)));
  return others.some((name) => name.length > 1 || !isGeneric(name[0]!) || !isQualified(name, subject, lines));
}

const MOST_NEIGHBOURS = 300;

function periodsOf({ row, column }: Cell, kind: keyof Periods): string[] {
  const inColumn = labelOf(column).periods[kind];
  return inColumn.length ? inColumn : labelOf(row).periods[kind];
}

/** "A year earlier" is not the last year of a row, and "this year" no other. */
function atOtherTime(cell: Cell, { when }: Subject): Cell[] {
  const own = when && yearOf(cell);
  if (!own) return [];
  const later = cell.row.cells.filter((other) => yearOf(other)! > own);
  if (when === 'latest') return later;
  return later.length ? [] : cell.row.cells.filter((other) => yearOf(other)! < own);
}

/** The cells of its row or column that are for the period which the claim gives, if the cell itself is not. */
function inOtherPeriod(cell: Cell, { periods, possiblePeriods }: Subject): Cell[] {
  return PERIOD_KINDS.flatMap((kind) => {
    const own = periods[kind].length ? periodsOf(cell, kind) : [];
    if (!own.length || own.some((period) => possiblePeriods[kind].includes(period))) return [];
    const others = [cell.row, cell.column].flatMap(({ cells }) => cells.slice(0, MOST_NEIGHBOURS));
    return others.filter((other) => periodsOf(other, kind).some((period) => periods[kind].includes(period)));
  });
}

function namedInstead<Kind extends Line>(own: Kind, lines: Kind[], subject: Subject): Kind[] {
  const label = labelOf(own);
  const rivals = linesNamed(lines, subject.named).filter((line) => line !== own);
  return rivals.filter((rival) => isNamedInstead(labelOf(rival), label, subject, lines));
}

/** The cells that the claim names instead of this one. */
export function rivalsOf(cell: Cell, subject: Subject): Cell[] {
  const { table, row, column } = cell;
  const columns = new Set(namedInstead(column, table.columns, subject));
  // A sign in a column of its own leaves a row's figure beside those of other rows.
  const isUnder = (other: Cell) => other.column === column || String(other.column.labels) === String(column.labels);
  const rows = isPlainlyNamed(cell, subject) ? [] : namedInstead(row, table.rows, subject);
  return [
    ...rows.flatMap(({ cells }) => cells.filter(isUnder)),
    ...(columns.size ? row.cells.filter((other) => columns.has(other.column)) : []),
    ...inOtherPeriod(cell, subject),
    ...atOtherTime(cell, subject),
  ];
}

const MOST_TABLES = 100;

/** The cell in the same place of a table that differs by a header which the claim names, as "Non-GAAP" does from "GAAP". */
export function twinsOf(cell: Cell, subject: Subject, tables: Table[]): Cell[] {
  if (tables.length > MOST_TABLES) return [];
  const own = labelOf(cell.column);
  const isInSamePlace = ({ row, column }: Cell) =>
    String(row.labels) === String(cell.row.labels) && column.labels.at(-1) === cell.column.labels.at(-1);
  const isNamed = ({ column }: Cell) => {
    const other = labelOf(column);
    const isTold = [...other.terms].some((term) => !own.terms.has(term) && subject.named.has(term));
    return isTold && !speaksOf(own, other, subject, false);
  };
  const others = tables.filter((table) => table !== cell.table && table.rows.length < MOST_NEIGHBOURS);
  const rows = others.flatMap((table) => table.rows.filter(({ labels }) => labels[0] === cell.row.labels[0]));
  return rows.flatMap(({ cells }) => cells.filter((other) => isInSamePlace(other) && isNamed(other)));
}

/** Whether the claim leaves it open that the cell is for its period. */
export const isInPeriod = (cell: Cell, subject: Subject): boolean => !inOtherPeriod(cell, subject).length;

export const yearOf = (cell: Cell): string | undefined => periodsOf(cell, 'year').at(-1);

/** The claim has all the words of the cell's row and none that its labels lack, so no other row needs looking at. */
export function isPlainlyNamed(cell: Cell, subject: Subject): boolean {
  const [row, column] = [labelOf(cell.row), labelOf(cell.column)];
  const isOwn = (term: string) => row.terms.has(term) || column.terms.has(term);
  const isNamed = row.names.length > 0 && row.names.every((name) => isWithin(name, subject.named));
  return isNamed && [...subject.named].every(isOwn) && isInPeriod(cell, subject);
}
