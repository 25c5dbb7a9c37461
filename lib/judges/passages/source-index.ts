// The units of all sources, by the stems of their words.
import type { SourceText } from '../judgment';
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
  private readonly byStem = new Map<string, Indexed[]>();

  constructor(sources: SourceText[]) {
    const stems = new Map<string, string>();
    for (const [source, text] of sources.entries()) {
      for (const unit of unitsOf(text)) {
        const indexed = { ...unit, source, place: this.units.length };
        this.units.push(indexed);
        // A field with no value supports nothing.
        if (unit.flag?.value === null) continue;
        for (const word of wordsOf(unit.words)) {
          if (!stems.has(word)) stems.set(word, stemOf(word));
          this.add(stems.get(word)!, indexed);
        }
      }
    }
  }

  unitsWith(stem: string): Indexed[] {
    return this.byStem.get(stem) ?? [];
  }

  /** The fewer units have it, the more it says about which one is meant. */
  weightOf(stem: string): number {
    return Math.log(1 + (this.units.length + 1) / (this.unitsWith(stem).length + 1));
  }

  private add(stem: string, unit: Indexed): void {
    const units = this.byStem.get(stem);
    if (!units) this.byStem.set(stem, [unit]);
    else if (units.at(-1) !== unit) units.push(unit);
  }
}
