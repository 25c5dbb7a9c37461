// The units of all sources, by the stems of their words.
import type { SourceText } from '../judgment';
import { withClockTimes } from './clock';
import { flagTest } from './flags';
import type { Unit } from './unit';
import { unitsOf } from './units';
import { stemOf, wordsOf } from './words';

export interface Indexed extends Unit {
  source: number;
  /** Its place among all units. */
  place: number;
}

export class SourceIndex {
  readonly units: Indexed[] = [];
  private readonly flags = new Map<string, Indexed[]>();
  private readonly flagTest: ReturnType<typeof flagTest>;
  private readonly byStem = new Map<string, Indexed[]>();

  constructor(sources: SourceText[]) {
    const keys = new Set<string>();
    const stems = new Map<string, string>();
    for (const [source, text] of sources.entries()) {
      for (const unit of unitsOf(text, keys)) {
        const indexed = { ...unit, words: withClockTimes(unit.words), source, place: this.units.length };
        this.units.push(indexed);
        if (unit.flag) {
          this.addFlag(indexed);
          continue;
        }
        for (const word of wordsOf(indexed.words)) {
          if (!stems.has(word)) stems.set(word, stemOf(word));
          this.add(stems.get(word)!, indexed);
        }
      }
    }
    this.flagTest = flagTest(keys);
  }

  /** For each field that the statement speaks of, its units: one for each record that has it. */
  flagsNamedIn(statement: string): Indexed[][] {
    const isNamed = this.flagTest(statement);
    return [...this.flags.values()].filter(([first]) => isNamed(first!.flag!));
  }

  unitsWith(stem: string): Indexed[] {
    return this.byStem.get(stem) ?? [];
  }

  /** The fewer units have it, the more it says about which one is meant. */
  weightOf(stem: string): number {
    return Math.log(1 + (this.units.length + 1) / (this.unitsWith(stem).length + 1));
  }

  private addFlag(unit: Indexed): void {
    const key = `${unit.flag!.parent}/${unit.flag!.name}`;
    if (!this.flags.has(key)) this.flags.set(key, []);
    this.flags.get(key)!.push(unit);
  }

  private add(stem: string, unit: Indexed): void {
    const units = this.byStem.get(stem);
    if (!units) this.byStem.set(stem, [unit]);
    else if (units.at(-1) !== unit) units.push(unit);
  }
}
