// The rows and columns of a source's tables, by the terms and periods of their labels.
import type { Column, Row } from '../../text/tables/table';
import { periodsIn, type Periods } from './periods';
import { termsOf, TOTAL } from './terms';

export type Line = Row | Column;

export interface Label {
  /** Each is all the terms by which a claim can name it. */
  names: string[][];
  /** All that it says, with its brackets and its section. */
  terms: Set<string>;
  periods: Periods;
}

const FOOTNOTE = /(?<=\p{Ll}{3})\d(?:,\d)*\b|\((?:[a-z\d]|notes? [^()]*)\)/giu;
/** Left out of "Property, net of depreciation" and "Net income (loss)" when people name them. */
const ASIDE = /\([^()]*\)|, (?:net|at|less|including|excluding)\b.*|: .*/gi;

function namesOf(label: string): string[][] {
  const terms = termsOf(label.replace(ASIDE, ' '));
  const name = terms.length > 1 ? terms.filter((term) => term !== TOTAL) : terms;
  return name.length ? [name] : [];
}

/** "FCF" for "Free cash flow". */
function initialsOf(label: string): string[] {
  const words = label.replace(ASIDE, ' ').match(/\b(?!(?:and|of|total)\b)\p{L}+/giu) ?? [];
  return words.length > 1 ? termsOf(words.map((word) => word[0]).join('')) : [];
}

const labels = new WeakMap<Line, Label>();

export function labelOf(line: Line): Label {
  if (!labels.has(line)) {
    const written = line.labels.map((label) => label.replace(FOOTNOTE, ' '));
    const all = [...written, 'section' in line ? line.section : ''].join(' | ');
    labels.set(line, {
      names: written.flatMap(namesOf),
      terms: new Set([...termsOf(all), ...written.flatMap(initialsOf)]),
      periods: periodsIn(all),
    });
  }
  return labels.get(line)!;
}

const indexes = new WeakMap<Line[], Map<string, Line[]>>();

function indexOf(lines: Line[]): Map<string, Line[]> {
  if (!indexes.has(lines)) {
    const index = new Map<string, Line[]>();
    // A large table repeats its labels, and its dates are in no index.
    const known = new Map<string, string[]>();
    for (const line of lines) {
      for (const label of line.labels) {
        if (!/\p{L}/u.test(label)) continue;
        if (!known.has(label)) known.set(label, [...new Set(namesOf(label.replace(FOOTNOTE, ' ')).flat())]);
        for (const term of known.get(label)!) {
          if (!index.has(term)) index.set(term, []);
          index.get(term)!.push(line);
        }
      }
    }
    indexes.set(lines, index);
  }
  return indexes.get(lines)!;
}

const MOST_LINES = 300;

export const isInLabels = (lines: Line[], term: string): boolean => indexOf(lines).has(term);

/** The lines that `terms` name in full. Of a large table's, only so many: first those with the rarest term. */
export function linesNamed<Kind extends Line>(lines: Kind[], terms: Set<string>): Kind[] {
  const index = indexOf(lines);
  const lists = [...terms].map((term) => index.get(term) ?? []).sort((a, b) => a.length - b.length);
  const some = new Set(lists.flatMap((list) => list.slice(0, MOST_LINES)).slice(0, MOST_LINES));
  return [...some].filter((line) =>
    labelOf(line).names.some((name) => name.every((term) => terms.has(term))),
  ) as Kind[];
}

export const labelText = ({ labels: written }: Line): string => written.join(', ').replaceAll(',,', ',');
