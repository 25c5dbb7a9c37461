import Decimal from 'decimal.js';
import { asciiDigits } from './numeral';
import { counted, quote } from './wording';

export const FUNCTIONS = ['sqrt', 'abs', 'round', 'floor', 'ceil', 'min', 'max', 'mod'] as const;
export type FunctionName = (typeof FUNCTIONS)[number];

/** A step of a sum or product; `inverse` subtracts or divides. */
export interface Term {
  inverse: boolean;
  operand: Expression;
}

export type Expression =
  | { type: 'number'; value: Decimal }
  | { type: 'negate' | 'percent'; operand: Expression }
  | { type: 'sum' | 'product'; terms: Term[] }
  | { type: 'power'; base: Expression; exponent: Expression }
  | { type: 'call'; name: FunctionName; arguments: Expression[] };

const MAX_LENGTH = 10_000;
const MAX_DEPTH = 100;
const SPELLINGS: [RegExp, string][] = [
  [/\*\*/g, '^'],
  [/% ?of\b/gi, '%*'],
  [/[×·⋅∗＊]|\\times|\\cdot|(?<![a-z])x(?![a-z])/gi, '*'],
  [/[÷∕／]|\\div/g, '/'],
  [/[−–－]/g, '-'],
  [/＋/g, '+'],
  [/[[（]/g, '('],
  [/[\]）]/g, ')'],
  [/\p{Sc}|=\s{0,8}$/gu, ' '],
];
const PLAIN_NUMBER = /^(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?/i;
const GROUPED_NUMBER = /^[1-9]\d{0,2}(?:,\d\d)*(?:,\d{3})+(?!\d)(?:\.\d*)?/;

const withCarets = (text: string) => text.replace(/⁻?[⁰¹²³⁴-⁹]+/g, (exponent) => `^${exponent.normalize('NFKC')} `);

function valueOf(numeral: string): Decimal {
  // Decimal would take a far smaller number for zero.
  if (/e[-+]?0*[1-9]\d{9}/i.test(numeral)) throw new SyntaxError(`${quote(numeral, 30)} is too large or too small.`);
  return new Decimal(numeral.replaceAll(',', ''));
}

/** Recursive descent. Sums and products are flat lists, so a long one needs no deep stack. */
class Parser {
  private depth = 0;
  /** Directly inside a function's brackets a comma separates arguments; elsewhere it groups digits. */
  private inArguments = false;

  constructor(private rest: string) {}

  whole(): Expression {
    const expression = this.sum();
    if (this.peek()) throw this.unexpected();
    return expression;
  }

  private sum(): Expression {
    const terms = [{ inverse: false, operand: this.product() }];
    for (let sign = this.take('+-'); sign; sign = this.take('+-')) {
      terms.push({ inverse: sign === '-', operand: this.product() });
    }
    return chain('sum', terms);
  }

  private product(): Expression {
    const terms = [{ inverse: false, operand: this.signed() }];
    for (let sign = this.productSign(); sign; sign = this.productSign()) {
      terms.push({ inverse: sign === '/', operand: this.signed() });
    }
    return chain('product', terms);
  }

  /** Before a bracket or a function, a multiplication needs no sign. */
  private productSign(): string | undefined {
    const written = this.take('*/');
    if (written) return written;
    return /[(a-z]/i.test(this.peek()) ? '*' : undefined;
  }

  private signed(): Expression {
    this.depth++;
    if (this.depth > MAX_DEPTH) throw new SyntaxError(`The expression is nested more than ${MAX_DEPTH} deep.`);
    const sign = this.take('+-');
    const operand = sign ? this.signed() : this.power();
    this.depth--;
    return sign === '-' ? { type: 'negate', operand } : operand;
  }

  private power(): Expression {
    const atom = this.atom();
    const base: Expression = this.take('%') ? { type: 'percent', operand: atom } : atom;
    if (base.type === 'percent' && /[\d(]/.test(this.peek())) {
      throw new SyntaxError('% means per cent. For a remainder, write mod(a, b).');
    }
    return this.take('^') ? { type: 'power', base, exponent: this.signed() } : base;
  }

  private atom(): Expression {
    if (this.take('(')) return this.bracketed({ isArguments: false })[0]!;
    const numeral = (this.inArguments ? undefined : this.match(GROUPED_NUMBER)) ?? this.match(PLAIN_NUMBER);
    if (numeral) return { type: 'number', value: valueOf(numeral) };

    const word = this.match(/^[a-z]+/i);
    if (!word) throw this.unexpected();
    const name = FUNCTIONS.find((known) => known === word.toLowerCase());
    if (!name)
      throw new SyntaxError(
        `${quote(word)} is not known. Use only numbers, + - * / ^ %, brackets and ${FUNCTIONS.join(', ')}.`,
      );
    if (!this.take('(')) throw new SyntaxError(`${name} needs brackets, as in ${name}(…).`);
    return { type: 'call', name, arguments: this.bracketed({ isArguments: true }) };
  }

  private bracketed({ isArguments }: { isArguments: boolean }): Expression[] {
    const outer = this.inArguments;
    this.inArguments = isArguments;
    const items = [this.sum()];
    while (isArguments && this.take(',')) {
      if (/^0\d\d/.test(this.rest))
        throw new SyntaxError('In a function’s brackets a comma separates arguments. Write numbers without one.');
      items.push(this.sum());
    }
    if (!this.take(')')) throw this.peek() ? this.unexpected() : new SyntaxError('A bracket is not closed.');
    this.inArguments = outer;
    return items;
  }

  private peek(): string {
    this.rest = this.rest.trimStart();
    return this.rest[0] ?? '';
  }

  private take(characters: string): string | undefined {
    const next = this.peek();
    if (!next || !characters.includes(next)) return undefined;
    this.rest = this.rest.slice(1);
    return next;
  }

  private match(pattern: RegExp): string | undefined {
    const text = pattern.exec(this.rest)?.[0];
    this.rest = this.rest.slice(text?.length ?? 0);
    return text;
  }

  private unexpected(): SyntaxError {
    if (!this.peek()) return new SyntaxError('The expression ends where a number should follow.');
    const advice = this.peek() === ',' ? ' Write decimals with a point.' : '';
    return new SyntaxError(`The expression cannot go on with ${quote(this.rest, 20)}.${advice}`);
  }
}

/** Brackets that change nothing leave no mark: `a + (b - c)` is the same sum as `a + b - c`. */
function chain(type: 'sum' | 'product', terms: Term[]): Expression {
  if (terms.length === 1) return terms[0]!.operand;
  const flatten = (term: Term) => (!term.inverse && term.operand.type === type ? term.operand.terms : [term]);
  return { type, terms: terms.flatMap(flatten) };
}

/** Throws a SyntaxError whose message is fit for the user or the model. */
export function parseExpression(source: string): Expression {
  if (!source.trim()) throw new SyntaxError('The expression is empty.');
  if (source.length > MAX_LENGTH) throw new SyntaxError(`The expression is over ${counted(MAX_LENGTH, 'character')}.`);
  const respelled = SPELLINGS.reduce(
    (text, [pattern, plain]) => text.replace(pattern, plain),
    withCarets(asciiDigits(source)),
  );
  return new Parser(respelled).whole();
}

export function tryParseExpression(source: string): Expression | null {
  try {
    return parseExpression(source);
  } catch {
    return null;
  }
}

export const sameExpression = (a: Expression, b: Expression): boolean => JSON.stringify(a) === JSON.stringify(b);

/** Whether the expression only spells a number: `576`, `(-5)`, `25%`. */
export const isBareNumber = (expression: Expression): boolean =>
  expression.type === 'number' || ('operand' in expression && isBareNumber(expression.operand));

export interface Operand {
  value: Decimal;
  percent: boolean;
}

/** The numbers that an expression calculates with, unsigned. The places of `round` are not among them. */
export function operandsOf(expression: Expression): Operand[] {
  switch (expression.type) {
    case 'number':
      return [{ value: expression.value, percent: false }];
    case 'negate':
      return operandsOf(expression.operand);
    case 'percent':
      return operandsOf(expression.operand).map(({ value }) => ({ value, percent: true }));
    case 'power':
      return [expression.base, expression.exponent].flatMap(operandsOf);
    case 'call':
      return expression.arguments.slice(0, expression.name === 'round' ? 1 : undefined).flatMap(operandsOf);
    default:
      return expression.terms.flatMap(({ operand }) => operandsOf(operand));
  }
}
