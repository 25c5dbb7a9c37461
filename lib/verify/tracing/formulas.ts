// What the shape of an expression says about its result.
import type Decimal from 'decimal.js';
import type { Expression } from '../../text/expression';

/** The power of ten that the result leaves out, given its operands': 4.2 − 3.6 of millions is in millions. */
export function scaleOf(expression: Expression, scaleOfOperand: (value: Decimal) => number): number {
  const of = (inner: Expression) => scaleOf(inner, scaleOfOperand);
  const common = (operands: Expression[]) => operands.map(of).reduce((a, b) => (a === b ? a : NaN));
  switch (expression.type) {
    case 'number':
      return scaleOfOperand(expression.value);
    case 'negate':
      return of(expression.operand);
    case 'percent':
      return 0;
    case 'sum':
      return common(expression.terms.map(({ operand }) => operand));
    case 'product':
      return expression.terms.reduce((sum, { inverse, operand }) => sum + (inverse ? -1 : 1) * of(operand), 0);
    case 'power':
      return of(expression.base) === 0 ? 0 : NaN;
    case 'call':
      return expression.name === 'sqrt'
        ? NaN
        : common(expression.arguments.slice(0, expression.name === 'round' ? 1 : undefined));
  }
}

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
