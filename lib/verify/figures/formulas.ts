// What the shape of an expression says about its result.
import type Decimal from 'decimal.js';
import type { Expression } from '../../text/expression';

/** A smooth stand-in for the expression: a function adds its arguments up, so that each of them shows. */
function estimate(expression: Expression, valueOf: (value: Decimal) => number): number {
  const of = (inner: Expression) => estimate(inner, valueOf);
  switch (expression.type) {
    case 'number':
      return valueOf(expression.value);
    case 'negate':
      return -of(expression.operand);
    case 'percent':
      return of(expression.operand) / 100;
    case 'sum':
      return expression.terms.reduce((sum, { inverse, operand }) => sum + (inverse ? -1 : 1) * of(operand), 0);
    case 'product':
      return expression.terms.reduce((product, { inverse, operand }) => product * of(operand) ** (inverse ? -1 : 1), 1);
    case 'power':
      return of(expression.base) ** of(expression.exponent);
    case 'call':
      return expression.arguments.reduce((sum, argument) => sum + of(argument), 0);
  }
}

/** Whether the result would be the same for any values of the `traced` operands, as in `4200*0 + 24 + 7`. */
export function ignores(expression: Expression, traced: (value: Decimal) => boolean): boolean {
  // Each occurrence moves by itself: in `40/(40+40)` two figures may just happen to be equal.
  let moved = 0;
  function nudge(): number {
    const factor = 1 + 1 / (moved + Math.PI);
    moved++;
    return factor;
  }
  const before = estimate(expression, (value) => value.toNumber());
  const after = estimate(expression, (value) => value.toNumber() * (traced(value) && !value.isZero() ? nudge() : 1));
  return Number.isFinite(before) && Math.abs(after - before) <= Math.abs(before) * 1e-12;
}

const isNumber = (expression: Expression, value: number) => expression.type === 'number' && expression.value.eq(value);

/** The divisors that are the number of terms of the sum which they divide. `termsOf` gives that of an operand. */
export function divisorsOfMeans(expression: Expression, termsOf: (value: Decimal) => number): number[] {
  const within = (inner: Expression) => divisorsOfMeans(inner, termsOf);
  if ('operand' in expression) return within(expression.operand);
  if (expression.type === 'call') return expression.arguments.flatMap(within);
  if (!('terms' in expression)) return [];
  const operands = expression.terms.map(({ operand }) => operand);
  const countOf = (one: Expression): number => {
    if (one.type === 'negate') return countOf(one.operand);
    if (one.type === 'number') return termsOf(one.value);
    return one.type === 'sum' ? one.terms.length : 0;
  };
  const counts = operands.map(countOf);
  const divides = (count: number) =>
    expression.terms.some(({ inverse, operand }) => inverse && isNumber(operand, count));
  const own = expression.type === 'product' ? counts.filter((count) => count > 1 && divides(count)) : [];
  return [...own, ...operands.flatMap(within)];
}
