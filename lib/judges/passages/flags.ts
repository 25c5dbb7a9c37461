// The fields of a record that are true, false or null, and whether a claim speaks of one.
import type { Flag } from './unit';
import { stemOf } from './words';

export const flagInWords = ({ name, parent, value }: Flag): string =>
  `It ${value === false ? 'does not have' : 'has'} ${name}${parent && ` (${parent})`}.`;

/** "Takeout", "take-out" and "take out" are one thing. */
function formsIn(statement: string): Set<string> {
  const words = statement.toLowerCase().match(/\p{L}+/gu) ?? [];
  const pairs = words.slice(1).map((word, index) => words[index] + word);
  return new Set([...words, ...pairs].map(stemOf));
}

/** A name as short as "lot" or "street" means something else unless the key over it is named too. */
const SHORT_NAME = 6;

/** `keys` are the names of all the record's fields. A word that several begin with, such as "has", tells none apart. */
export function flagTest(keys: Set<string>): (statement: string) => (flag: Flag) => boolean {
  const counts = new Map<string, number>();
  for (const [first, second] of [...keys].map((key) => key.split(' '))) {
    if (second) counts.set(first!, (counts.get(first!) ?? 0) + 1);
  }
  const telling = (name: string) =>
    name.replace(/^(\S+) /, (all, first: string) => (counts.get(first)! > 1 ? '' : all));

  return (statement) => {
    const forms = formsIn(statement);
    const isNamed = (name: string) => {
      const words = name.split(' ');
      // Of "good for groups", only the last word need be there.
      const needed = words.length > 2 ? words.slice(-1) : words;
      return forms.has(stemOf(words.join(''))) || needed.every((word) => forms.has(stemOf(word)));
    };
    return ({ name, parent }) => {
      const own = telling(name);
      const hasGroup = parent.includes(' ') && own.length <= SHORT_NAME;
      return isNamed(own) && (!hasGroup || isNamed(telling(parent)));
    };
  };
}
