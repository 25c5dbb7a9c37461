// Picks the passages that a claim is judged against.
import type { Excerpt, SourceText } from '../judgment';
import { SourceIndex, type Indexed } from './source-index';
import { stemsOf } from './words';

export interface Picked {
  /** The most telling first. */
  excerpts: Excerpt[];
  /** The same in reading order, in words. */
  premise: string;
}

/** Of the units that have a word, only so many are looked at. A rarer word finds the others. */
const MOST_WITH_STEM = 500;
const MOST_CANDIDATES = 60;
const MOST_FLAGS = 8;
/** What a word still counts for, once a picked unit has it. A claim may rest on two passages. */
const COVERED = 0.2;
/** What a unit gains by standing next to a picked one, where its "he" or "this" is explained. */
const ADJOINING = 1.5;
const REFERS_BACK = /^\W*(?:he|she|it|they|his|her|its|their|this|these|that|those|but|and)\b/i;

function candidatesFor(index: SourceIndex, weights: Map<string, number>): Map<Indexed, string[]> {
  const shared = new Map<Indexed, string[]>();
  const rarestFirst = [...weights].sort((a, b) => b[1] - a[1]);
  for (const [stem] of rarestFirst) {
    for (const unit of index.unitsWith(stem).slice(0, MOST_WITH_STEM))
      shared.set(unit, [...(shared.get(unit) ?? []), stem]);
  }
  const total = (stems: string[]) => stems.reduce((sum, stem) => sum + weights.get(stem)!, 0);
  return new Map([...shared].sort((a, b) => total(b[1]) - total(a[1])).slice(0, MOST_CANDIDATES));
}

/** The flags that the claim speaks of. Of many records', that of the record which tells most, or else the nearest. */
function flagsFor(index: SourceIndex, statement: string, best: Indexed | undefined): Indexed[] {
  const distance = ({ source, item, place }: Indexed) =>
    source === best?.source && item === best.item ? 0 : Math.abs(place - (best?.place ?? 0) - 0.25);
  return index.flagsNamedIn(statement).map((units) => units.reduce((a, b) => (distance(b) < distance(a) ? b : a)));
}

/** One unit after another, each for the words of the claim that those before it lack. */
export function pickUnits(index: SourceIndex, statement: string, characters: number): Indexed[] {
  const weights = new Map(stemsOf(statement).map((stem) => [stem, index.weightOf(stem)]));
  const candidates = candidatesFor(index, weights);
  const flags = flagsFor(index, statement, [...candidates.keys()][0]).slice(0, MOST_FLAGS);
  if (!candidates.size && !flags.length && index.units.length) candidates.set(index.units[0]!, []);
  const picked = [...flags];
  const bonuses = new Map<Indexed, number>();
  const gainOf = (unit: Indexed) => {
    const gain = candidates.get(unit)!.reduce((sum, stem) => sum + weights.get(stem)!, bonuses.get(unit) ?? 0);
    return gain / (100 + unit.words.length) ** 0.25;
  };

  let room = characters - flags.reduce((sum, { words }) => sum + words.length, 0);
  for (;;) {
    const fitting = [...candidates.keys()].filter(
      (unit) => !picked.includes(unit) && (picked.length === flags.length || unit.words.length <= room),
    );
    if (!fitting.length) return picked;
    const best = fitting.reduce((a, b) => (gainOf(b) > gainOf(a) ? b : a));
    picked.push(best);
    room -= best.words.length + 1;
    for (const stem of candidates.get(best)!) weights.set(stem, weights.get(stem)! * COVERED);
    for (const step of [-1, 1]) {
      const neighbour = index.units[best.place + step];
      if (neighbour?.source !== best.source || neighbour.flag) continue;
      candidates.set(neighbour, candidates.get(neighbour) ?? []);
      const isReferredTo = step < 0 && REFERS_BACK.test(best.words);
      bonuses.set(
        neighbour,
        Math.max(bonuses.get(neighbour) ?? 0, (ADJOINING * (isReferredTo ? 2 : 1)) / picked.length),
      );
    }
  }
}

export const asPicked = (units: Indexed[]): Picked => ({
  excerpts: units.map(({ source, start, end }) => ({ source, start, end })),
  premise: units
    .toSorted((a, b) => a.place - b.place)
    .map(({ words }) => words)
    .join(' '),
});

/** Indexes the sources once. A premise has at most so many `characters`, unless its first passage has more. */
export function passagePicker(sources: SourceText[]): (statement: string, characters: number) => Picked {
  const index = new SourceIndex(sources);
  return (statement, characters) => asPicked(pickUnits(index, statement, characters));
}
