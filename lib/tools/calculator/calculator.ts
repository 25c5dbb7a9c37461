import { z } from 'zod';
import type { CalculatorOutput } from '../../contract/evidence';
import { FUNCTIONS, parseExpression } from '../../text/expression';
import { builtinTool } from '../tool';
import { evaluate } from './evaluate';
import { format } from './quantity';

export const calculate = (expression: string): string => format(evaluate(parseExpression(expression)));

export const calculator = builtinTool({
  name: 'calculator',
  description: `Works out an arithmetic expression exactly. It knows + - * / ^ %, brackets and ${FUNCTIONS.join(', ')}.`,
  input: z.strictObject({ expression: z.string().describe('Numbers and operators only.') }),
  run: ({ expression }): CalculatorOutput => ({ result: calculate(expression) }),
  tell: ({ result }) => result,
});
