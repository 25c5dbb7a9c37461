// SQLite adds binary fractions, in which 0.1 + 0.2 is not 0.3. These functions take the place of its own.
import type { Database } from 'better-sqlite3';
import Decimal from 'decimal.js';

const Exact = Decimal.clone({ precision: 40 });

class Sum {
  count = 0;
  private reals = 0;
  private integers = 0n;
  /** Nearly all money goes here, which is far quicker than `rest`. */
  private cents = 0;
  private rest = new Exact(0);

  /** `sign` is -1 for a row that leaves a window. */
  add(given: unknown, sign: 1 | -1): this {
    const value = typeof given === 'string' && given.trim() ? Number(given) : given;
    if (typeof value === 'bigint') this.integers += sign < 0 ? -value : value;
    else if (typeof value === 'number' && !Number.isNaN(value)) this.addReal(sign * value, sign);
    else return this;
    this.count += sign;
    return this;
  }

  private addReal(value: number, sign: number): void {
    this.reals += sign;
    const cents = Math.round(value * 100);
    if (cents / 100 === value && Math.abs(cents) < 1e15 && Number.isSafeInteger(this.cents + cents))
      this.cents += cents;
    else this.rest = this.rest.plus(value);
  }

  get real(): number {
    if (this.rest.isZero() && !this.integers) return this.cents / 100;
    return new Exact(this.cents).div(100).plus(this.rest).plus(this.integers.toString()).toNumber();
  }

  /** As in SQLite, a sum of integers is an integer. */
  get value(): number | bigint {
    return this.reals ? this.real : this.integers;
  }
}

const RESULTS = {
  sum: (sum: Sum) => (sum.count ? sum.value : null),
  total: (sum: Sum) => sum.real,
  avg: (sum: Sum) => (sum.count ? sum.real / sum.count : null),
};

/** `onResult` sees each sum, and so how large the numbers are that a query may go on to subtract. */
export function addExactSums(database: Database, onResult: (value: number) => void): void {
  for (const [name, resultOf] of Object.entries(RESULTS)) {
    database.aggregate<Sum>(name, {
      start: () => new Sum(),
      step: (sum, value) => sum.add(value, 1),
      inverse: (sum, value) => sum.add(value, -1),
      result(sum) {
        const result = resultOf(sum);
        if (typeof result === 'number') onResult(result);
        return result;
      },
      safeIntegers: true,
      deterministic: true,
    });
  }
}
