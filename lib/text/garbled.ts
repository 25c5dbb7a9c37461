// What a wrong encoding makes of a word, as in `p³atnoœæ` or `Ìîñêâà`.
const OTHER_ALPHABET = String.raw`[\p{sc=Cyrillic}\p{sc=Greek}\p{sc=Hebrew}\p{sc=Arabic}\p{sc=Thai}]`;
/** What may stand between two letters. */
const JOINERS = String.raw`\p{Z}\p{Pd}’‘´·•…“”«»„×÷±°²©®™§¦\u00ad\u3000-\u30ff\uff00-\uffef`;

const SIGNS = {
  noCharacter: String.raw`[\x80-\x9f\ufffd\p{Co}]`,
  symbolAmongLetters: String.raw`\p{LC}(?!(?<=m)³)[^\0-\x7f\p{L}\p{M}${JOINERS}]+\p{LC}`,
  capitalAfterSmall: String.raw`\p{Ll}(?![A-Z])\p{Lu}|(?![a-zµß])\p{Ll}\p{Lu}`,
  runOfAccents: '[À-ÖØ-öø-ž]{4}',
  mixedAlphabets: `[a-z]${OTHER_ALPHABET}|${OTHER_ALPHABET}[a-z]`,
};
const GARBLED = new RegExp(Object.values(SIGNS).join('|'), 'u');
/** Real text has a few such words too. */
const MOST_GARBLED = 0.2;

/** Whether too many of the words outside ASCII are such as no language would write. */
export function isGarbled(text: string): boolean {
  const words = text.split(/[\0-@]+/).filter((word) => /[^\0-\x7f]/.test(word));
  return words.filter((word) => GARBLED.test(word)).length > words.length * MOST_GARBLED;
}
