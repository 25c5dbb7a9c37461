// Where the value of an SQL expression comes from: the file, the query's own text, or both.
import type { TableColumn } from '../../contract/queries';

export type Literal = number | string;

export interface Lineage {
  /** The file's cells, or the number of its rows, bear on the value. */
  fromFile: boolean;
  /** The file's columns whose cells go into it. */
  columns: TableColumn[];
  /** Literals that may come out as they are, as from a branch of a CASE. */
  verbatim: Literal[];
  /** Numbers of the query that it is worked out with. */
  operands: number[];
  /** It may hold anything that the query's author wanted. */
  isUnknown: boolean;
  /** It is always this. */
  value?: Literal;
}

export const NOTHING: Lineage = { fromFile: false, columns: [], verbatim: [], operands: [], isUnknown: false };
export const UNKNOWN: Lineage = { ...NOTHING, isUnknown: true };
/** A count or a rank of the file's rows, or the outcome of a test of its cells. */
export const COUNTED: Lineage = { ...NOTHING, fromFile: true };

export const literal = (value: Literal): Lineage => ({ ...NOTHING, verbatim: [value], value });

const distinct = <T>(items: T[]) => [...new Set(items)];

/** The value of any one of these. */
export const oneOf = (choices: Lineage[]): Lineage => ({
  fromFile: choices.some(({ fromFile }) => fromFile),
  columns: distinct(choices.flatMap(({ columns }) => columns)),
  verbatim: distinct(choices.flatMap(({ verbatim }) => verbatim)),
  operands: distinct(choices.flatMap(({ operands }) => operands)),
  isUnknown: choices.some(({ isUnknown }) => isUnknown),
});

const hasDigit = (value: Literal) => /\p{N}/u.test(String(value));

/** Worked out from these. With nothing of the file's among them, it is one more way to write a literal. */
export function computed(inputs: Lineage[]): Lineage {
  const all = oneOf(inputs);
  const numbers = all.verbatim.filter(hasDigit).map(Number);
  if (!all.fromFile || !numbers.every(Number.isFinite)) return UNKNOWN;
  return { ...all, verbatim: [], operands: distinct([...all.operands, ...numbers.map(Math.abs)]) };
}

/** Put together as text, where even a 0 or a 1 makes another number. */
export const joined = (inputs: Lineage[]): Lineage =>
  oneOf(inputs).verbatim.some(hasDigit) ? UNKNOWN : computed(inputs);

export const tested = (inputs: Lineage[]): Lineage => (oneOf(inputs).fromFile ? COUNTED : UNKNOWN);

const FLAGS: Literal[] = [0, 1, -1, 100];

/** A choice between 1 and 0 by a test of the file is how rows are counted. */
export function chosen(tests: Lineage[], branches: Lineage[]): Lineage {
  const all = oneOf(branches);
  const isFlag = all.verbatim.every((value) => FLAGS.includes(value));
  return { ...all, fromFile: all.fromFile || (isFlag && oneOf(tests).fromFile) };
}

export interface Term {
  /** Subtracted, or divided by. */
  inverse: boolean;
  lineage: Lineage;
}

const isNumber = ({ lineage }: Term) => typeof lineage.value === 'number';
const numberOf = ({ lineage }: Term) => lineage.value as number;
const othersIn = (terms: Term[]) => terms.filter((term) => !isNumber(term)).map(({ lineage }) => lineage);

/** The numbers of a sum count as one, so that 2731 cannot be passed off as 1000 + 1000 + 365 + 365 + 1. */
export function sumOf(terms: Term[]): Lineage {
  const numbers = terms.filter(isNumber);
  const total = literal(numbers.reduce((sum, term) => sum + (term.inverse ? -1 : 1) * numberOf(term), 0));
  if (numbers.length === terms.length) return total;
  return computed([...othersIn(terms), ...(numbers.length ? [total] : [])]);
}

/** Likewise the factors count as one, and the divisors as one. */
export function productOf(terms: Term[]): Lineage {
  const multiplied = (inverse: boolean) =>
    terms.filter((term) => isNumber(term) && term.inverse === inverse).reduce((all, term) => all * numberOf(term), 1);
  const factor = multiplied(false);
  const divisor = multiplied(true);
  if (factor === 0) return literal(0);
  // SQLite drops the remainder when it divides whole numbers, so a quotient's value is not known here.
  if (terms.every(isNumber)) return divisor === 1 ? literal(factor) : UNKNOWN;
  return computed([...othersIn(terms), ...[factor, divisor].filter((value) => value !== 1).map(literal)]);
}
