// A text's numerals by their size. It may hold a million, so nothing around one is read until it is asked for.
import { lastAtOrBefore } from '../../text/span';
import type { Wanted } from './compare';
import type { Numeral } from './figure';

/** Doubles that were worked out in two ways can differ in their last digits. */
const BLUR = 1e-13;

export class NumberIndex {
  private readonly bySize = new Map<number, Numeral[]>();
  private sizes?: Float64Array;

  add(numeral: Numeral): void {
    const size = Number(numeral.digits);
    const power = numeral.power ?? numeral.possiblePower;
    this.put(size, numeral);
    if (power) this.put(size * 10 ** power, numeral);
  }

  equalTo({ exact }: Wanted): Generator<Numeral> {
    return this.within({ exact, low: exact, high: exact });
  }

  *within({ low, high }: Wanted): Generator<Numeral> {
    this.sizes ??= Float64Array.from(this.bySize.keys()).sort();
    const last = lastAtOrBefore(this.sizes, high * (1 + BLUR));
    const least = low * (1 - BLUR);
    for (let index = Math.max(0, lastAtOrBefore(this.sizes, least)); index <= last; index++) {
      if (this.sizes[index]! >= least) yield* this.bySize.get(this.sizes[index]!)!;
    }
  }

  private put(size: number, numeral: Numeral): void {
    const numerals = this.bySize.get(size);
    if (numerals) numerals.push(numeral);
    else this.bySize.set(size, [numeral]);
  }
}
