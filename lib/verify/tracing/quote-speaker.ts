// To whom a sentence gives a quote. In English only.
import type { Setting } from './quote-setting';

export interface Speaker {
  /** The capitalised words, which may hold a title, and may be no person's name. */
  name: string;
  /** The words just before the name, such as "the" or "chief executive". */
  lead: string;
  /** It stands before a colon or in brackets, where a topic can stand too. */
  isLabel: boolean;
}

const WORD = String.raw`(?:(?:Mrs?|Ms|Mx|Dr|Prof|Sen|Rep|Gov|Rev|Jr|Sr|\p{Lu})\.|(?:(?:al|el)-|d['’])?\p{Lu}[\p{L}\p{M}'’-]{0,30})`;
const PARTICLE = '(?:van|von|der|den|de|del|della|di|da|dos|la|le|bin|ibn)';
const NAME = String.raw`(?<![\p{L}'’-])(?<name>${WORD}(?: (?:${PARTICLE} ){0,2}${WORD}){0,7})(?![\p{L}'’-])`;
const DESCRIPTION = String.raw`(?:, [^,]{1,80},| \([^()]{1,80}\)| (?:of|from|at) (?:the )?${WORD}(?: ${WORD}){0,4})?`;
const ADVERBS = String.raw`(?: (?:also|then|later|has|had|is|was|went on to|\p{Ll}{2,15}ly)){0,3}`;
const SAYS = String.raw`(?:said|told|wrote|put it|puts it|repl(?:y|ies|ied)|(?:say|tell|add|explain|remark|comment|warn|claim|insist|call|report|recall|mention|confirm|caution|assert|maintain|ask|respond|affirm|highlight|quot|admitt?|stress|express|stat|not|writ|argu|declar|describ|observ|announc|conclud|continu|acknowledg|emphasi[sz]|prais|conced|promis|reiterat)(?:e?s|ed|ing))`;
/** "Said chief executive Ann Lee": a few plain words may stand before the name, but no preposition. */
const ROLE = String.raw`(?:(?!(?:of|for|to|in|on|at|by|with|about|from|that|during|after|before) )\p{Ll}[\p{Ll}'’-]{0,20} ){0,4}`;
const CITING = String.raw`(?:[Aa]ccording to|[Ii]n the words of|[Qq]uot(?:e from|ing)|[Aa]s (?:said|stated|noted|described|explained) by)`;

const VERB = new RegExp(String.raw` ${SAYS}\b`, 'gu');
const SUBJECT = new RegExp(`${NAME}${DESCRIPTION}${ADVERBS}$`, 'du');
const CITED_BEFORE = new RegExp(`${CITING} ${ROLE}${NAME}`, 'du');
const LABEL = new RegExp(String.raw`${NAME}(?:, [^,:]{1,80}| \([^()]{1,80}\))?:\s*$`, 'du');
const SPOKEN_AFTER = [
  new RegExp(`^[,!?]* ?(?:${SAYS}|${CITING}) ${ROLE}${NAME}`, 'du'),
  new RegExp(String.raw`^[,!?]+ ?${ROLE}${NAME}${DESCRIPTION}${ADVERBS} ${SAYS}\b`, 'du'),
  new RegExp(String.raw`^— ${NAME}(?=\s*(?:$|[,(.]))`, 'du'),
];
const BRACKETED = new RegExp(String.raw`^[.,]? ?\(${NAME}[,)]`, 'du');
/** The name is an object, as in "a spokesman for Ann Lee said". */
const PREPOSITION = /\b(?:of|for|to|in|on|at|by|with|about|from|against|than|like) $/i;
const OTHER_QUOTE = /["“][^"“”]*["”]/g;

function speakerIn(text: string, pattern: RegExp): Speaker | null {
  const match = pattern.exec(text);
  if (!match) return null;
  const [start] = match.indices!.groups!.name!;
  const lead = text.slice(Math.max(0, start - 40), start);
  return { name: match.groups!.name!, lead, isLabel: pattern === LABEL || pattern === BRACKETED };
}

/** The subject of the last verb of saying. "Ann Lee spoke …, adding" and "… and added" keep the one before. */
function subjectIn(before: string): Speaker | null {
  for (const { 0: verb, index } of [...before.matchAll(VERB)].slice(-3).reverse()) {
    const clause = before.slice(0, index);
    const subject = speakerIn(clause, SUBJECT);
    if (subject) return PREPOSITION.test(subject.lead) ? null : subject;
    if (!verb.endsWith('ing') && !/\b(?:and|but|as)$/.test(clause)) return null;
  }
  return null;
}

export function speakerOf({ before, after }: Setting): Speaker | null {
  const lead = before.replace(OTHER_QUOTE, '…');
  const label = speakerIn(lead, LABEL);
  return (
    subjectIn(lead) ??
    SPOKEN_AFTER.map((pattern) => speakerIn(after, pattern)).find(Boolean) ??
    speakerIn(lead, CITED_BEFORE) ??
    (label && !PREPOSITION.test(label.lead) ? label : null) ??
    speakerIn(after, BRACKETED)
  );
}
