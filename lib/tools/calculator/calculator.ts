import { z } from 'zod';
import { calculatorOutputSchema } from '../../contract/evidence';
import { FUNCTIONS, parseExpression } from '../../text/expression';
import { defineTool } from '../tool';
import { evaluate } from './evaluate';
import { format } from './quantity';

export const calculate = (expression: string): string => format(evaluate(parseExpression(expression)));

export const calculator = defineTool({
  name: 'calculator',
  description: `Works out an arithmetic expression exactly. It knows + - * / ^ %, brackets and ${FUNCTIONS.join(', ')}.`,
  input: z.strictObject({ expression: z.string().describe('Numbers and operators only.') }),
  output: calculatorOutputSchema,
  hasEffects: false,
  run: ({ expression }) => ({ result: calculate(expression) }),
  tell: ({ result }) => result,
});
