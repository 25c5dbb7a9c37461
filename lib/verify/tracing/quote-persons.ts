// Tells a person's name from that of an organisation, a role, a product or a place.
import nlp from 'compromise/two';
import type { Speaker } from './quote-speaker';

const HONORIFIC = /^(?:Mrs?|Ms|Mx|Miss|Dr|Prof|Professor|Sir|Dame|Sen|Senator|Rep|Gov|Rev|Judge)\.?$/;
const ROLE =
  /^(?:C[A-Z]O|[ES]?VP|chief|executive|officer|president|chair(?:man|woman|person)?|director|manager|(?:co-)?founder|owner|secretary|minister|governor|mayor|treasurer|counsel|analyst|economist|spokes\w+|reviewer|customer|author|coach)$/i;
const COLLECTIVE =
  /^(?:Inc|Corp|Co|Ltd|LLC|PLC|AG|GmbH|Group|Holdings|Partners|Capital|Management|Research|Labs|Systems|Technologies|Board|Team|Report|News|Times|Street|Station|Stadium|Airport)$/i;
const GENERATION = /^(?:Jr|Sr|II|III|IV)\.?$/;
const POSSESSIVE = /['’]s?$/;
/** The library's list leaves out the nouns that it can tell by their ending. */
const NOUN_ENDING = /(?:[st]ion|ment|[ae]nce|ity|ness|ship|ware|\w{3}ing)s?$/;
const ARTICLE = /\b(?:the|an?|its|their|this) $/i;

const { lexicon } = (nlp.model() as { one: { lexicon: Record<string, unknown> } }).one;

const isUnknown = (word: string) =>
  !Object.hasOwn(lexicon, word.toLowerCase()) && !NOUN_ENDING.test(word) && /\p{Ll}/u.test(word);

/** The words of the name itself, after any title. None if the speaker is only a role. */
export function nameWordsOf({ name }: Speaker): string[] {
  const words = name.split(' ').filter((word) => !GENERATION.test(word));
  return words.slice(words.findLastIndex((word) => HONORIFIC.test(word) || ROLE.test(word)) + 1);
}

/** The tags of the name's last word, read as the subject of a sentence, and those of all its words. */
function tagsOf(words: string[]) {
  const terms = nlp(`${words.join(' ')} said so`)
    .docs.flat()
    .slice(0, -2);
  return { last: terms.at(-1)?.tags ?? new Set(), all: new Set(terms.flatMap(({ tags }) => [...(tags ?? [])])) };
}

export function isPerson(speaker: Speaker): boolean {
  const words = nameWordsOf(speaker);
  if (!words.length || words.some((word) => COLLECTIVE.test(word)) || POSSESSIVE.test(speaker.name)) return false;
  const preceding = speaker.lead + speaker.name.slice(0, speaker.name.lastIndexOf(words.join(' ')));
  const title = preceding.trimEnd().split(' ').at(-1)!;
  if (HONORIFIC.test(title)) return true;
  if (ARTICLE.test(preceding) || /^(?:The|An?)$/.test(words[0]!)) return false;

  const { last, all } = tagsOf(words);
  if (last.has('Organization') || last.has('Place')) return false;
  if (last.has('Person')) return true;
  // No list holds every name, so words that are not English are taken for one.
  if (ROLE.test(title)) return words.some(isUnknown) && !last.has('Actor');
  const isOther = ['Organization', 'Place', 'Actor', 'Plural'].some((tag) => all.has(tag));
  return !speaker.isLabel && !isOther && words.length > 1 && words.every(isUnknown);
}
