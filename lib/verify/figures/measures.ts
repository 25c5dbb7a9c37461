// What a calculation's result measures, given what its operands do.
import type Decimal from 'decimal.js';
import type { Expression, Term } from '../../text/expression';
import type { Amount } from './figure';
import { distinct } from './figure-text';
import { ANY_MONEY, FRACTION, isSameUnit, isShare, OTHER, PERCENT, type Unit } from './units';

export interface Measure extends Pick<Amount, 'powers' | 'units'> {
  /** It may be a constant, such as the 1 of `a/b − 1`, which takes the measure of what it is added to. */
  isConstant: boolean;
}

const UNKNOWN = [OTHER, ANY_MONEY];
export const CONSTANT: Measure = { powers: [0], units: UNKNOWN, isConstant: true };
const MOST_POWERS = 8;

function common<Item>(lists: Item[][], isSame: (a: Item, b: Item) => boolean): Item[] {
  return distinct(lists.flat()).filter((item) => lists.every((list) => list.some((other) => isSame(item, other))));
}

/** A sum measures what all its terms do. */
function ofSum(terms: Measure[]): Measure {
  const isConstant = terms.every((term) => term.isConstant);
  const telling = isConstant ? terms : terms.filter((term) => !term.isConstant);
  const powers = common(
    telling.map((term) => term.powers),
    (a, b) => a === b,
  );
  const lists = telling.map((term) => term.units);
  const units = common(lists, isSameUnit);
  const shares = isConstant ? lists.flat().filter(isShare) : [];
  return {
    powers: powers.length ? powers : [0],
    units: distinct([...(units.length ? units : UNKNOWN), ...shares]),
    isConstant,
  };
}

const isNumber = ({ operand }: Term, test: (value: Decimal) => boolean) =>
  operand.type === 'number' && test(operand.value);

/** Dividing thousands by 1000 gives millions. */
function changesOfScale(term: Term): number[] {
  const { inverse, operand } = term;
  if (operand.type !== 'number' || !/^10{2,}$/.test(operand.value.toFixed())) return [];
  return [inverse ? operand.value.e : -operand.value.e];
}

function powersOfProduct(terms: Term[], measures: Measure[]): number[] {
  let powers = [0];
  for (const [index, term] of terms.entries()) {
    const steps = [...measures[index]!.powers.map((power) => (term.inverse ? -power : power)), ...changesOfScale(term)];
    powers = distinct(powers.flatMap((power) => steps.map((step) => power + step))).slice(0, MOST_POWERS);
  }
  return powers;
}

function unitsOfProduct(terms: Term[], measures: Measure[]): Unit[] {
  const may = (unit: Unit) => (measure: Measure) => measure.units.includes(unit);
  const isRatio =
    terms.some(({ inverse }) => inverse) ||
    (measures.some(may(FRACTION)) && measures.every((measure) => measure.isConstant || may(FRACTION)(measure)));
  const isTimes100 = terms.some((term) => !term.inverse && isNumber(term, (value) => value.eq(100)));
  const isPercent =
    (isRatio && isTimes100) || measures.some((measure, at) => !terms[at]!.inverse && may(PERCENT)(measure));
  // A mean keeps the unit of its sum. Any other factor may be a rate that changes it.
  const [first, divisor, ...rest] = terms;
  const isMean = !rest.length && first!.operand.type === 'sum' && divisor!.inverse && measures[1]!.isConstant;
  const isChangeOfUnit = !isNumber(divisor!, (value) => value.lt(7));
  const kept =
    isMean && !isChangeOfUnit ? measures[0]!.units : [...UNKNOWN, ...measures[0]!.units.filter(isBasisPoints)];
  return distinct([...kept, ...(isRatio ? [FRACTION] : []), ...(isPercent ? [PERCENT] : [])]);
}

const isBasisPoints = (unit: Unit) => isShare(unit) && unit !== PERCENT && unit !== FRACTION;

export function measureOf(expression: Expression, ofOperand: (value: Decimal) => Measure): Measure {
  const of = (inner: Expression) => measureOf(inner, ofOperand);
  const ratioOrUnknown = (inner: Measure): Measure => ({
    ...inner,
    powers: inner.powers.includes(0) ? [0] : [],
    units: inner.units.includes(FRACTION) ? [...UNKNOWN, FRACTION] : UNKNOWN,
  });
  switch (expression.type) {
    case 'number':
      return ofOperand(expression.value);
    case 'negate':
      return of(expression.operand);
    case 'percent':
      return { powers: [0], units: [...UNKNOWN, FRACTION], isConstant: false };
    case 'sum':
      return ofSum(expression.terms.map(({ operand }) => of(operand)));
    case 'product': {
      const measures = expression.terms.map(({ operand }) => of(operand));
      return {
        powers: powersOfProduct(expression.terms, measures),
        units: unitsOfProduct(expression.terms, measures),
        isConstant: measures.every(({ isConstant }) => isConstant),
      };
    }
    case 'power':
      return ratioOrUnknown(of(expression.base));
    case 'call':
      if (expression.name === 'sqrt') return ratioOrUnknown(of(expression.arguments[0]!));
      return ofSum(expression.arguments.slice(0, expression.name === 'round' ? 1 : undefined).map(of));
  }
}
