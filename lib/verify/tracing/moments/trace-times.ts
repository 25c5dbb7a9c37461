import { once } from '../../record';
import type { Passage } from '../passages';
import { firstOfEach, foundAt, notFound, recomputed, statedIn, statedText, wordsOf } from './mentions';
import type { Claim, Outcome } from './mentions';
import { nearestFinder } from './nearest';
import { reckoner, type Arithmetic, type Base, type Intervals } from './reckoning';
import { MINUTES_A_DAY, terseTimesIn, timesIn, ZONES, type TimeOfDay } from './times';

const onClock = (minutes: number) => ((minutes % MINUTES_A_DAY) + MINUTES_A_DAY) % MINUTES_A_DAY;

const TIME_ARITHMETIC: Arithmetic<TimeOfDay> = {
  units: ['minute'],
  reaches: (base, { count }, claimed) => (onClock(base.minutes + count) === claimed.minutes ? '' : null),
};

function likeness(claimed: TimeOfDay, stated: TimeOfDay): number {
  const apart = Math.min(onClock(claimed.minutes - stated.minutes), onClock(stated.minutes - claimed.minutes));
  return 2 / (1 + apart / 60);
}

const minutesOf = ({ minutes }: TimeOfDay) => minutes;
const keyOf = ({ minutes, zone }: TimeOfDay) => `${minutes} ${zone ?? ''}`;

export function traceTimes(claims: Claim<TimeOfDay>[], passages: Passage[], intervals: Intervals): Outcome[] {
  if (!claims.length) return [];
  const plain = statedIn(passages, (text) => timesIn(text, 'source'));
  const plainByMinutes = firstOfEach(plain, minutesOf);
  // The rarer spellings are looked for only when the plain ones fail.
  const all = once(() => [...plain, ...statedIn(passages, terseTimesIn)]);
  const byMinutes = once(() => firstOfEach(all(), minutesOf));
  const zoned = once(() => firstOfEach(all(), keyOf));
  const distinct = [...plainByMinutes.values()];
  const reckon = reckoner(TIME_ARITHMETIC, intervals, all);
  const nearestTo = nearestFinder(claims.length, likeness);
  const traced: Base<TimeOfDay>[] = [];

  function traceDirectly(claim: Claim<TimeOfDay>): Outcome | null {
    for (const value of claim.readings) {
      const stated = plainByMinutes.get(value.minutes) ?? byMinutes().get(value.minutes);
      if (!stated) continue;
      traced.push({ value, label: wordsOf(claim), stated });
      return foundAt(claim, stated);
    }
    return null;
  }

  function fromOtherZone(claim: Claim<TimeOfDay>): Outcome | null {
    const { zone: claimedZone } = claim.readings[0]!;
    if (!claimedZone) return null;
    for (const [zone, offsets] of Object.entries(ZONES)) {
      for (const hours of offsetsBetween(offsets, ZONES[claimedZone]!)) {
        const keys = claim.readings.map(({ minutes }) => keyOf({ minutes: onClock(minutes - hours * 60), zone }));
        const stated = keys.map((key) => zoned().get(key)).find(Boolean);
        const shift = `${hours < 0 ? '−' : '+'} ${Math.abs(hours)} h`;
        if (stated) return recomputed(claim, `${statedText(stated)} ${zone} ${shift}`, stated);
      }
    }
    return null;
  }

  const direct = claims.map(traceDirectly);
  return claims.flatMap((claim, index) => {
    if (direct[index] || claim.isDoubtful) return direct[index] ?? [];
    const outcome = fromOtherZone(claim) ?? reckon(claim, traced);
    if (outcome) traced.push({ value: claim.readings[0]!, label: wordsOf(claim), stated: null });
    if (outcome) return outcome;
    // "Until midnight" may be a manner of speaking. It fails only against other times.
    if (!plain.length && !/\d/.test(wordsOf(claim))) return [];
    return notFound(claim, 'time', nearestTo(claim, distinct));
  });
}

/** Two zones that both keep summer time are taken to keep it together. */
function offsetsBetween(from: number[], to: number[]): number[] {
  if (from.length === to.length) return [to[0]! - from[0]!];
  return from.flatMap((one) => to.map((other) => other - one));
}
