// Follows one SQL expression, from the operators that bind least to those that bind most.
import { NotFollowed, type Cursor } from './cursor';
import { resultOf } from './functions';
import { chosen, computed, joined, literal, NOTHING, productOf, sumOf, tested, UNKNOWN } from './lineage';
import type { Lineage, Term } from './lineage';

/** What an expression can refer to. */
export interface Scope {
  /** The rows that its aggregates run over are the file's. */
  hasFileRows: boolean;
  column(name: string, table?: string): Lineage;
  subquery(select: Cursor): Lineage;
}

const TESTS = 'or and not is in between like glob regexp match escape isnull notnull distinct from'.split(' ');
const COMPARISONS = [...TESTS, '=', '==', '!=', '<>', '<', '<=', '>', '>='];
const KEYWORD_VALUES = new Map([
  ['null', NOTHING],
  ['true', literal(1)],
  ['false', literal(0)],
]);
const DEEPEST_CASE = 20;

export const beginsSelect = (cursor: Cursor): boolean => cursor.sees('select', 'with', 'values');

class ExpressionReader {
  private openCases = 0;

  constructor(
    private readonly cursor: Cursor,
    private readonly scope: Scope,
  ) {}

  /** Any chain of comparisons gives 1 or 0, so their order does not matter, and nor do their literals. */
  read(): Lineage {
    const { cursor } = this;
    const sides = cursor.sees('not') ? [] : [this.sum()];
    if (!cursor.sees(...COMPARISONS)) return sides[0]!;
    while (cursor.sees(...COMPARISONS)) {
      const operator = cursor.take(...COMPARISONS);
      // These end their comparison: `x IN (1) + 7731` is a sum, and is not followed.
      const isClosed =
        operator === 'isnull' || operator === 'notnull' || (operator === 'not' && cursor.take('null') !== null);
      if (operator === 'in') sides.push(this.primary());
      else if (!isClosed && !cursor.sees(...TESTS)) sides.push(this.sum());
    }
    return tested(sides);
  }

  private terms(operators: [plain: string, inverse: string], readTerm: () => Lineage): Term[] {
    const terms = [{ inverse: false, lineage: readTerm() }];
    while (this.cursor.sees(...operators)) {
      const inverse = this.cursor.take(...operators) === operators[1];
      terms.push({ inverse, lineage: readTerm() });
    }
    return terms;
  }

  private sum(): Lineage {
    const terms = this.terms(['+', '-'], () => this.product());
    return terms.length > 1 ? sumOf(terms) : terms[0]!.lineage;
  }

  private product(): Lineage {
    const terms = this.terms(['*', '/'], () => this.remainder());
    return terms.length > 1 ? productOf(terms) : terms[0]!.lineage;
  }

  private remainder(): Lineage {
    const inputs = [this.concatenation()];
    while (this.cursor.take('%')) inputs.push(this.concatenation());
    return inputs.length > 1 ? computed(inputs) : inputs[0]!;
  }

  private concatenation(): Lineage {
    const inputs = [this.signed()];
    while (this.cursor.take('||')) inputs.push(this.signed());
    return inputs.length > 1 ? joined(inputs) : inputs[0]!;
  }

  private signed(): Lineage {
    let inverse = false;
    while (this.cursor.sees('+', '-')) inverse = inverse !== (this.cursor.take('+', '-') === '-');
    const lineage = this.primary();
    if (this.cursor.take('collate')) this.cursor.name();
    return inverse ? sumOf([{ inverse, lineage }]) : lineage;
  }

  private primary(): Lineage {
    const { cursor, scope } = this;
    const number = cursor.takeToken('number');
    if (number !== null) return literal(Number(number));
    const text = cursor.takeToken('string');
    if (text !== null) return literal(text);
    const group = cursor.takeGroup();
    if (group) return this.bracketed(group);
    if (cursor.take('case')) return this.branches();
    if (cursor.take('cast')) return this.cast(cursor.group());
    const keyword = cursor.take(...KEYWORD_VALUES.keys());
    if (keyword) return KEYWORD_VALUES.get(keyword)!;
    if (cursor.sees('not')) throw new NotFollowed();

    const name = cursor.name();
    const inputs = cursor.takeGroup();
    if (inputs) return this.call(name, inputs);
    return cursor.take('.') ? scope.column(cursor.name(), name) : scope.column(name);
  }

  private list(cursor: Cursor): Lineage[] {
    return cursor.split(',').map((item) => (item.take('*') ? NOTHING : wholeExpression(item, this.scope)));
  }

  private bracketed(group: Cursor): Lineage {
    if (beginsSelect(group)) return this.scope.subquery(group);
    const items = this.list(group);
    return items.length === 1 ? items[0]! : tested(items);
  }

  private cast(group: Cursor): Lineage {
    const input = wholeExpression(group.until('as'), this.scope);
    return Number.isInteger(input.value) ? input : computed([input]);
  }

  private branches(): Lineage {
    const { cursor } = this;
    this.openCases++;
    if (this.openCases > DEEPEST_CASE) throw new NotFollowed();
    const tests = cursor.sees('when') ? [] : [this.read()];
    const branches: Lineage[] = [];
    while (cursor.take('when')) {
      tests.push(this.read());
      cursor.expect('then');
      branches.push(this.read());
    }
    if (cursor.take('else')) branches.push(this.read());
    cursor.expect('end');
    this.openCases--;
    return chosen(tests, branches);
  }

  private call(name: string, group: Cursor): Lineage {
    const { cursor } = this;
    group.take('distinct', 'all');
    const inputs = this.list(group.until('order'));
    // These only choose the rows.
    if (cursor.take('filter')) cursor.group();
    if (cursor.take('over') && !cursor.takeGroup()) cursor.name();
    return resultOf(name, inputs, this.scope.hasFileRows);
  }
}

/** Reads as far as the expression goes. */
export const readExpression = (cursor: Cursor, scope: Scope): Lineage => new ExpressionReader(cursor, scope).read();

export function wholeExpression(cursor: Cursor, scope: Scope): Lineage {
  const lineage = readExpression(cursor, scope);
  return cursor.isDone ? lineage : UNKNOWN;
}
