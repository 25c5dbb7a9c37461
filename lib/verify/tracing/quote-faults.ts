// What can be wrong with a quote whose words were found.
import type { QuoteProblem } from '../../contract/verification';
import { quote } from '../../text/wording';
import type { Examined } from '../record';
import type { Passage } from './passages';
import { namedIn } from './quote-names';
import { denies, droppedNegation } from './quote-negation';
import { isPerson, nameWordsOf } from './quote-persons';
import type { Found } from './quote-search';
import type { Setting } from './quote-setting';
import { speakerOf } from './quote-speaker';

export interface Fault {
  problem: QuoteProblem;
  why: string;
}

export interface Placed {
  text: string;
  setting: Setting;
  found: Found | null;
}

const NOT_FOUND: Fault = { problem: 'quote_not_found', why: 'No file that was read has these words in this order.' };

/** A source in another script spells its names in that script. */
const isInLatinScript = (text: string) => /\p{Script=Latin}/u.test(text);

/** For each quote, the name of its speaker if that is a person whom the record does not name. */
function strangersIn(quotes: Placed[], record: Examined, passages: Passage[]): (string | null)[] {
  const speakers = quotes.map(({ found, text, setting }) =>
    found && isInLatinScript(text) ? speakerOf(setting) : null,
  );
  const names = speakers.map((speaker) => (speaker ? nameWordsOf(speaker) : []));
  const isNamed = namedIn(record, passages, names);
  return speakers.map((speaker, at) =>
    speaker && !isNamed(names[at]!) && isPerson(speaker) ? names[at]!.join(' ') : null,
  );
}

/** One for each quote, or null. */
export function faultsOf(quotes: Placed[], record: Examined, passages: Passage[]): (Fault | null)[] {
  const strangers = strangersIn(quotes, record, passages);
  return quotes.map(({ found, setting }, at) => {
    if (!found) return NOT_FOUND;
    if (strangers[at]) {
      const why = `It is given to ${strangers[at]}, who is not named in what was read or in the message.`;
      return { problem: 'speaker_not_found', why };
    }
    const negation = droppedNegation(found);
    if (!negation || denies(setting, found.added)) return null;
    return { problem: 'negation_dropped', why: `The source negates it with ${quote(negation)}, which is left out.` };
  });
}
