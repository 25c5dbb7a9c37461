// The words of a claim that no source has. An entailment model overlooks many an added detail; these show it.
import type { Indexed, SourceIndex } from '../passages/source-index';
import { stemOf, stemsOf, wordsOf } from '../passages/words';

/** The words with which a writer reports what a source says. They add nothing to it. */
const REPORTING = new Set(
  stemsOf(`author article passage text source answer question information data according based including like despite due
  given various several specific specifically main overall particularly highly one two third among however additionally
  say says said state mention note report describe express argue suggest indicate highlight emphasize discuss explain
  believe claim found appear seem praise criticize complain appreciate positive negative mixed
  offer provide available located known receive feature option variety range involve`),
);

export interface NewWords {
  /** The claim's words, apart from numbers and the commonest. */
  all: number;
  missing: number;
  /** One of the missing ones is written as a name. */
  hasName: boolean;
}

/** Numbers are left to `numbers_supported`, which knows their other spellings. */
export function newWordsIn(statement: string, index: SourceIndex, picked: Indexed[]): NewWords {
  const words = wordsOf(statement).filter((word) => !/^\d|^pm$/.test(word));
  const inFlags = picked
    .flatMap(({ flag }) => (flag && flag.value !== null ? `${flag.parent} ${flag.name.replaceAll(' ', '')}` : []))
    .join(' ');
  const isKnown = (stem: string) => REPORTING.has(stem) || index.unitsWith(stem).length > 0 || inFlags.includes(stem);
  const missing = new Set(words.filter((word) => !isKnown(stemOf(word))));
  const names = wordsOf(statement.match(/(?<=[\p{Ll},] )\p{Lu}\p{Ll}+/gu)?.join(' ') ?? '');
  return { all: words.length, missing: missing.size, hasName: names.some((name) => missing.has(name)) };
}
