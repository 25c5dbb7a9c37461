// Whether two figures can be the same amount.
import Decimal from 'decimal.js';
import { roundTo, timesTenTo } from '../../text/numbers';
import type { Amount } from './figure';
import { convert, isMoney, isSameUnit, isShare, kinOf, type Unit } from './units';

/** An amount that needs support, with how exactly it was stated. */
export interface Stated extends Amount {
  hasUnit: boolean;
  /** The decimal places of its digits. */
  places: number;
  /** "About 40,000", "over 40,000" and "in her 50s" each stand for a range. */
  hedge: 'about' | 'over' | 'under' | 'decade' | null;
  /** It has no scale and no currency, so it may be a table's figure as it was printed. */
  isBare: boolean;
}

export interface Agreement {
  isRounded: boolean;
  /** It agrees only if the source's scale is left out. */
  isUnscaled: boolean;
  /** The powers of ten that the stated digits turn out to be in. */
  powers: number[];
}

/** How far a round figure may be from the true one: after a hedge, and after a change of unit. */
const HEDGED = 0.15;
const CONVERTED = 0.03;

/** The last place that is not a trailing zero: thousands in 39,000. */
function roundPlaces({ digits, places }: Stated): number {
  return places > 0 || digits.isZero() ? places : Math.min(places, digits.precision() - digits.e - 1);
}

/** The values that may agree with it, in its own scale and unit. */
function rangeOf(stated: Stated, { isConverted }: { isConverted: boolean }): [number, number] {
  const value = stated.digits.toNumber();
  const half = 10 ** -stated.places / 2;
  // Oven temperatures and speed limits are converted to the nearest five.
  const step = Math.max(10 ** -roundPlaces(stated), isConverted && value % 5 === 0 ? 5 : 0);
  if (stated.hedge === 'decade') return [value, value + 10];
  const slack = value * (stated.hedge ? HEDGED : isConverted ? CONVERTED : 0);
  const below = stated.hedge === 'over' ? 0 : Math.min(slack, stated.hedge === 'under' ? step : step / 2);
  const above = stated.hedge === 'under' ? 0 : Math.min(slack, stated.hedge === 'over' ? step : step / 2);
  return [value - Math.max(half, below), value + Math.max(half, above)];
}

function closeness(stated: Stated, value: Decimal, { isConverted = false } = {}): 'exact' | 'rounded' | null {
  if (value.eq(stated.digits)) return 'exact';
  if (stated.digits.isZero()) return null;
  const size = value.toNumber();
  // A hundred minutes are not two hours.
  if (isConverted && !stated.hedge && stated.digits.minus(value).abs().gt(value.times(CONVERTED))) return null;
  if (roundTo(value, stated.places).eq(stated.digits)) return 'rounded';
  if (!stated.hedge && !isConverted) return null;
  const [low, high] = rangeOf(stated, { isConverted });
  return size >= low && size < high ? 'rounded' : null;
}

const haveSameUnit = (stated: Stated, { units }: Amount) =>
  !stated.hasUnit || stated.units.some((own) => units.some((other) => isSameUnit(own, other)));

const isConvertible = (from: Unit, to: Unit) => from !== to && from.dimension === to.dimension && !isMoney(from);

function* closenesses(stated: Stated, amount: Amount, shift: number) {
  const value = shift ? timesTenTo(amount.digits, shift) : amount.digits;
  if (haveSameUnit(stated, amount)) yield closeness(stated, value);
  for (const to of stated.units) {
    for (const from of amount.units.filter((one) => isConvertible(one, to))) {
      // A temperature's sign is its own, and the digits have none.
      const sizes = to.dimension === 'temperature' ? [value.toNumber(), -value.toNumber()] : [value.toNumber()];
      for (const size of sizes) {
        const converted = new Decimal(Math.abs(convert(size, from, to)).toPrecision(12));
        yield closeness(stated, converted, { isConverted: !isShare(to) });
      }
    }
  }
}

function agreementOfFragment(stated: Stated, amount: Amount): Agreement | null {
  const fits = stated.powers.includes(0) && haveSameUnit(stated, amount) && !stated.units.every(isMoney);
  if (!fits || (amount.form === 'rank' && stated.form !== 'rank')) return null;
  return amount.digits.eq(stated.digits) ? { isRounded: false, isUnscaled: false, powers: [0] } : null;
}

export function agreementOf(stated: Stated, amount: Amount): Agreement | null {
  if (amount.form !== 'plain') return agreementOfFragment(stated, amount);
  const asPrinted = haveSameUnit(stated, amount) ? closeness(stated, amount.digits) : null;
  let rounded: Agreement | null = null;
  for (const own of stated.powers) {
    for (const power of amount.powers) {
      for (const found of closenesses(stated, amount, power - own)) {
        const powers = asPrinted ? amount.powers : [own];
        if (found === 'exact') return { isRounded: false, isUnscaled: false, powers };
        if (found) rounded ??= { isRounded: stated.hedge !== 'decade', isUnscaled: false, powers };
      }
    }
  }
  if (rounded || !asPrinted || !stated.isBare) return rounded;
  // The 4 of "4 ships" is no rounding of 4.2 million.
  if (asPrinted === 'rounded' && stated.digits.precision(true) < 2) return null;
  return { isRounded: asPrinted === 'rounded', isUnscaled: true, powers: amount.powers };
}

/** The steps between scales that people mix up: thousands for millions, cents for dollars, a fraction for per cent. */
export const SLIPS = [0, 3, -3, 6, -6, 9, -9, 2, -2];

/** Why an amount that does not agree is still clearly the one that was meant, if it is. */
export function slipFrom(stated: Stated, amount: Amount): 'wrong_kind' | 'wrong_scale' | null {
  const isTelling = (shift: number) => {
    const found = closeness({ ...stated, hedge: null }, timesTenTo(amount.digits, shift));
    const significant = stated.digits.precision();
    return found === 'exact' ? !shift || significant > 1 : found === 'rounded' && significant > 2;
  };
  if (amount.form !== 'plain' || !SLIPS.some(isTelling)) return null;
  return haveSameUnit(stated, amount) ? 'wrong_scale' : 'wrong_kind';
}

export interface Wanted {
  exact: number;
  low: number;
  high: number;
}

/** The numbers, as a source would print them, that could agree with it. `powers` are the scales that the source uses. */
export function wantedFor(stated: Stated, powers: number[]): Wanted[] {
  const shifts = new Set(stated.powers.flatMap((own) => powers.map((power) => own - power)));
  if (stated.isBare) shifts.add(0);
  const inUnit = (change: (value: number) => number, isConverted: boolean) => {
    const [low, high] = rangeOf(stated, { isConverted }).map(change) as [number, number];
    const exact = change(stated.digits.toNumber());
    return [...shifts].map((shift) => ({
      exact: Number((exact * 10 ** shift).toPrecision(15)),
      low: Math.min(low, high) * 10 ** shift,
      high: Math.max(low, high) * 10 ** shift,
    }));
  };
  const conversions = stated.units.flatMap((from) =>
    kinOf(from)
      .filter((to) => isConvertible(from, to))
      .flatMap((to) => inUnit((value) => Math.abs(convert(value, from, to)), true)),
  );
  return [...inUnit((value) => value, false), ...conversions];
}
