// Finds the people whom the record names.
import { succeeded } from '../calls';
import type { Examined } from '../record';
import type { Passage } from './passages';

/** These give back what the model sent. */
const ECHOING = new Set(['calculator', 'write_document']);
const WORD = /[\p{L}\p{M}]+/gu;
const CAPITAL = /\p{Lu}/u;
const NEXT_IS_NAME = /^ \p{Lu}\p{Ll}/u;

const folded = (word: string) =>
  (/[^ -~]/.test(word) ? word.normalize('NFKD').replace(/\p{M}/gu, '') : word).toLowerCase();

const partsOf = (name: string[]) => (name.join(' ').match(WORD) ?? []).map(folded);

/** In a message or a file's name, a name need not have its capital. So those come in lower case, which excuses it. */
function textsOf(record: Examined, passages: Passage[]): string[] {
  const others = record.evidence
    .filter((call) => succeeded(call) && call.tool !== 'read_source' && !ECHOING.has(call.tool))
    .map(({ output, text }) => `${JSON.stringify(output).replace(/\\[nrt]/g, '\n')}\n${text ?? ''}`);
  const loose = [record.message, ...passages.map(({ source }) => source!)].map((text) => text.toLowerCase());
  return [...passages.map(({ text }) => text), ...others, ...loose];
}

/**
 * Reads the record once, and gives a test for each of `names`. A person is named by their surname, by their whole name
 * in any case, or by another part of it that no other surname follows.
 */
export function namedIn(record: Examined, passages: Passage[], names: string[][]): (name: string[]) => boolean {
  const wanted = new Set(names.map(partsOf).flatMap((parts) => [...parts, parts.join('')]));
  const asName = new Set<string>();
  const alone = new Set<string>();
  const joined = new Set<string>();

  for (const text of wanted.size ? textsOf(record, passages) : []) {
    const hasCapitals = CAPITAL.test(text);
    let previous = '';
    for (const { 0: written, index } of text.matchAll(WORD)) {
      const word = folded(written);
      if (wanted.has(word)) {
        joined.add(word).add(previous + word);
        const end = index + written.length;
        if (!hasCapitals || CAPITAL.test(written)) {
          asName.add(word);
          if (!NEXT_IS_NAME.test(text.slice(end, end + 3))) alone.add(word);
        }
      }
      previous = word;
    }
  }
  return (name) => {
    const parts = partsOf(name);
    const isWhole = parts.length > 1 && joined.has(parts.join(''));
    return isWhole || asName.has(parts.at(-1)!) || parts.some((part) => part.length > 1 && alone.has(part));
  };
}
