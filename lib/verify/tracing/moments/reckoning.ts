// Works a date or a time out again from a traced one and a traced interval. With enough of each, any result could be
// reached by chance, so only the pairs that the claim or the source puts together are tried.
import { once, type Examined } from '../../record';
import type { Passage } from '../passages';
import { intervalsIn, type Interval } from './intervals';
import { lineNear, recomputed, statedIn, statedText, type Claim, type Outcome, type Stated } from './mentions';

/** What an interval is counted from. */
export interface Base<Value> {
  value: Value;
  label: string;
  stated: Stated<unknown> | null;
}

export interface Arithmetic<Value> {
  units: Interval['unit'][];
  /** Says how `claimed` follows, as what to add to the formula; or null if it does not. */
  reaches(base: Value, interval: Interval, claimed: Value, line: string): string | null;
}

const REACH = 300;
/** So few dates in all belong with any interval, as an invoice's date does with its terms. */
const FEW = 4;
const MOST_PAIRS = 40;
const MOST_BASES = 12;

const sizeOf = ({ unit, count }: Interval) => `${Math.abs(count)} ${unit}`;

const baseOf = <Value>(stated: Stated<Value>): Base<Value> => ({
  value: stated.value,
  label: statedText(stated),
  stated,
});

export function intervalsOf(record: Examined, passages: Passage[]) {
  const stated = once(() => statedIn(passages, intervalsIn));
  const sizes = once(() => new Set(stated().map(({ value }) => sizeOf(value))));
  const results = once(() => new Set(record.calculations().map(({ result }) => result.abs().toNumber())));
  return { stated, isTraced: (interval: Interval) => sizes().has(sizeOf(interval)) || results().has(interval.amount) };
}

export type Intervals = ReturnType<typeof intervalsOf>;

/** `traced` are the claims that have passed so far, and `stated` gives the source's own dates or times. */
export function reckoner<Value>(arithmetic: Arithmetic<Value>, intervals: Intervals, stated: () => Stated<Value>[]) {
  const fits = ({ unit }: Interval) => arithmetic.units.includes(unit);

  const sourcePairs = once(() => {
    const lengths = intervals.stated().filter(({ value }) => fits(value));
    if (lengths.length > MOST_PAIRS) return [];
    const pairs = lengths.flatMap((length) => {
      const isNear = (one: Stated<Value>) =>
        one.passage === length.passage && Math.abs(one.start - length.start) < REACH;
      const bases = stated().length <= FEW ? stated() : stated().filter(isNear);
      return bases.map((one) => ({ base: baseOf(one), interval: length.value }));
    });
    return pairs.length > MOST_PAIRS ? [] : pairs;
  });

  /** An interval that the claim names may run either way. */
  function claimedPairs(claim: Claim<Value>, traced: Base<Value>[]) {
    const around = claim.content.slice(Math.max(0, claim.start - REACH), claim.end + REACH);
    const written = [...intervalsIn(around)].flatMap(({ readings }) => readings);
    const named = [...new Map(written.map((interval) => [sizeOf(interval), interval])).values()]
      .filter((interval) => fits(interval) && intervals.isTraced(interval))
      .slice(-FEW);
    if (!named.length) return [];
    const bases = [...traced.slice(-MOST_BASES), ...(stated().length <= MOST_BASES ? stated().map(baseOf) : [])];
    const bothWays = named.flatMap((interval) => [interval, { ...interval, count: -interval.count }]);
    return bothWays.flatMap((interval) => bases.map((base) => ({ base, interval })));
  }

  return (claim: Claim<Value>, traced: Base<Value>[]): Outcome | null => {
    const line = lineNear(claim.content, claim, REACH);
    for (const { base, interval } of [...sourcePairs(), ...claimedPairs(claim, traced)]) {
      for (const claimed of claim.readings) {
        const rest = arithmetic.reaches(base.value, interval, claimed, line);
        if (rest === null) continue;
        return recomputed(
          claim,
          `${base.label} ${interval.count < 0 ? '−' : '+'} ${interval.label}${rest}`,
          base.stated,
        );
      }
    }
    return null;
  };
}
