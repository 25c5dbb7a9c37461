import Decimal from 'decimal.js';
import type { CalculatorOutput, Evidence } from '../contract/evidence';
import { parseExpression, type Expression } from '../text/expression';
import { shorten } from '../text/wording';

export interface Calculation {
  evidence: Evidence;
  source: string;
  expression: Expression;
  result: Decimal;
}

/** Reads a successful call of the calculator. */
export function calculationOf(evidence: Evidence): Calculation {
  const source = (evidence.input as { expression: string }).expression.trim();
  const { result } = evidence.output as CalculatorOutput;
  return { evidence, source, expression: parseExpression(source), result: new Decimal(result) };
}

export const describeCalculation = ({ source, result }: Calculation): string =>
  `${shorten(source, 80)} = ${shorten(result.toFixed(), 60)}`;
