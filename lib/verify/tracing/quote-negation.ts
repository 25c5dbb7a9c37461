// Whether a source denies the words that a quote takes from it. In English only.
import { textAt, type Span } from '../../text/span';
import type { Passage } from './passages';
import type { Setting } from './quote-setting';

const anyOf = (words: string) => `(?:${words.trim().split(/\s+/).join('|')})`;

/** Negates a verb, and so the rest of its clause. */
const NOT = String.raw`(?:not|never|cannot|no\s+longer|[a-z]{1,7}n['’]t)`;
const NEGATION = String.raw`(?:${NOT}|${anyOf('no none nobody neither nor without unable unlikely')})`;
/** Words that hand a negation on to what follows them. After "did not meet", the "ambitious targets" still exist. */
const CARRIER = anyOf(`
  a an the any one of to that it we they i he she there our their its this these
  be been being is are was were am have has had do does did will would can could should going able
  yet ever even currently now really always necessarily fully actually presently likely true
  (?:expect|think|intend|see|foresee|mean|say|suggest|consider|show|find|seem|appear|plan|guarantee)(?:s|ed|ing)?
  (?:believ|anticipat|indicat|promis|assur|agre)(?:e|es|ed|ing) said found seen thought planned planning
  evidence signs? indications? reasons? intentions? assurances? proof`);
/** A line that starts with a capital may be a new cell or heading, so only a wrapped line goes on. */
const NEW_LINE = /\n\s*\n|\n[ \t]*(?=[^\s\p{Ll}])/gu;
const JUST_BEFORE = new RegExp(String.raw`(?<![\w-])${NEGATION}(?:\s+${CARRIER}){0,5}\s+["“‘']?$`, 'i');
/** These stress what follows them, or leave it open. */
const IDIOM = new RegExp(
  String.raw`\b(?:why|or|if)\s+not\b|\b${NOT}\s+(?:only|just|merely|least|to\s+mention)\b|\bno\s+(?:doubt|question|matter|less|fewer|more\s+than|later)\b|\bwithout\s+(?:a\s+)?(?:doubt|question)\b|\b(?:never|could\s*n[o'’]t)\s+(?:have\s+)?be(?:en)?\s+(?:more|so|(?!ov|und|aft)\w+er)\b`,
  'gi',
);
const ASIDE = /\([^()]*\)|,[^,.;]*,|—[^—]*—/g;
const CLAUSE_BREAK = new RegExp(
  String.raw`[,;:!?|—–()]|\.(?!\d)|\b${anyOf('and but yet so because although though while whereas when if unless until which who whose that')}\b`,
  'i',
);
const NEGATES_CLAUSE = new RegExp(String.raw`(?<![\w-])${NOT}(?![\w-])|^\s*${NEGATION}(?![\w-])`, 'i');
/** Generous, for an answer can deny in its own words. */
const DENIAL = new RegExp(
  String.raw`\b(?:${NEGATION}|nothing|hardly|false\w*|untrue|wrong|instead|rather\s+than|(?:far|short)\s+(?:from|of)|rul\w+\s+out|against|stop(?:s|ped)?|ceas\w+|absen\w+|den(?:y|ie|ial)\w*|(?:refus|reject|disput|doubt|fail|lack|dismiss|declin(?=\w+\s+to)|disagree|disclaim|refut|avoid|prohibit|forbid|exclud)\w*|un(?:willing|certain|sure|aware|expected)|impossible|free\s+(?:of|from))\b`,
  'i',
);

const REACH = 120;

/** Every offset stays where it was. */
const plain = (text: string) =>
  text
    .replace(/[*_]/g, ' ')
    .replace(NEW_LINE, (gap) => ';'.repeat(gap.length))
    .replace(IDIOM, (idiom) => 'x'.repeat(idiom.length));

/** What stands in `span`, read with the words after it, which can make an idiom of its end. */
const plainAt = (text: string, { start, end }: Span) => plain(text.slice(start, end + 30)).slice(0, end - start);

function negationBefore(text: string, span: Span): string | undefined {
  const match = JUST_BEFORE.exec(plainAt(text, span));
  return match ? text.slice(span.start + match.index, span.end) : undefined;
}

/** A gap that crosses into another clause can negate the quote only with its last words. */
function negationIn(text: string, gap: Span): string | undefined {
  const clauses = plainAt(text, gap).replace(ASIDE, ' ').split(CLAUSE_BREAK);
  const isNegated = clauses.length === 1 && NEGATES_CLAUSE.test(clauses[0]!);
  return isNegated ? textAt(text, gap) : negationBefore(text, gap);
}

/** The source's words that negate the quote, if the quote leaves them out. */
export function droppedNegation({
  passage,
  span,
  gaps,
}: {
  passage: Passage;
  span: Span;
  gaps: Span[];
}): string | undefined {
  const { text, whole } = passage;
  const before = { start: Math.max(whole.start, span.start - REACH), end: span.start };
  const words = negationBefore(text, before) ?? gaps.map((gap) => negationIn(text, gap)).find(Boolean);
  return words
    ?.replace(/[*_"“]/g, '')
    .replace(/\s+/g, ' ')
    .trim();
}

/** Whether the answer's sentence negates too: around the quote, or in the quote's brackets. */
export const denies = ({ before, after }: Setting, added: string[]): boolean =>
  DENIAL.test(plain([before, ...added, after].join(' ; ')));
