// Which sentences claim something about the world, and what they claim once their asides are gone.

const DOCUMENT = String.raw`(?:passages?|sources?|documents?|articles?|texts?|files?|data(?:set)?|information|context|excerpts?|news|json|table|notice|report|release|[\w-]{1,80}\.(?:pdf|docx|xlsx|csv|txt|md|json))`;
const PLACES = String.raw`(?: \d+(?:(?:,| and|, and| &|-) ?(?:passage )?\d+)*)?`;
const GIVEN = String.raw`(?:(?:the|this|these|both|all|your|given|provided|available|structured|three|two|first|second|third|above) )*`;
const SOURCE = String.raw`${GIVEN}${DOCUMENT}${PLACES}(?: (?:provided|given|above))?(?: (?:in|from) ${GIVEN}${DOCUMENT}(?: format)?${PLACES})?`;
const SAYS = 'states?|says?|mentions?|notes?|suggests?|indicates?|explains?|shows?|reports?|adds?|highlights?';

const ASIDES = [
  // Where it was read is no part of what is claimed.
  String.raw`,? ?\b(?:according to|based (?:solely )?on|as (?:per|\w+ed in)) ${SOURCE}(?=[,.:)]|$),?`,
  String.raw` ?[([](?:see |from |source: )?(?:${SOURCE}|pp?\. ?\d+|page \d+|\^?\d+)(?:, [^()[\]]{1,20})?[)\]]`,
  String.raw`^\s*(?:in ${SOURCE},|${SOURCE} (?:also )?(?:${SAYS}) that)`,
  String.raw`^\s*(?:however|additionally|also|overall|furthermore|moreover|meanwhile|therefore|finally|lastly|first|second|then|next|in (?:summary|conclusion|addition|short)|on the other hand|for (?:example|instance)|similarly|unfortunately|note|summary|answer)[,:]`,
  String.raw`^\s*(?:please note|it(?: is|['’]s) (?:important to note|worth (?:noting|mentioning))|it should be noted) that`,
].map((source) => new RegExp(source, 'gi'));

/** Without Markdown's marks, citations and linking words. */
export function withoutAsides(sentence: string): string {
  const plain = sentence
    .replace(/\]\([^()\s]*\)|[*`]|~~[^~]*~~|(?<!\w)_{1,3}|_{1,3}(?!\w)/g, (mark) => (mark.startsWith(']') ? ']' : ''))
    .replace(/\s+/g, ' ');
  const bare = [...ASIDES, ...ASIDES].reduce((text, aside) => text.replace(aside, ''), plain).trim();
  return bare.charAt(0).toUpperCase() + bare.slice(1);
}

const TELLS =
  'say|state|mention|specify|provide|give|contain|include|indicate|list|offer|address|discuss|explain|describe|cover|answer';
const TOLD =
  'stated|mentioned|specified|provided|given|included|indicated|listed|addressed|discussed|described|disclosed';
const FACTS = 'information|mention|details?|data|indication';

const NO_CLAIMS = [
  // Questions
  String.raw`\?\)?$|^["“'].*\?["”']$`,
  // Greetings, and what the answer says of itself
  String.raw`^(?:sure|certainly|of course|okay|ok|yes|no|hello|hi|done|great|thanks|thank you|enjoy|good luck|sorry)(?: thing| there| for asking)?[.!,]*$`,
  String.raw`^(?:\w+[!,] )?(?:i hope|hope (?:this|that)|(?:please )?let me know|feel free|i(?:['’]d| would| am|['’]m| can) (?:be )?(?:happy|glad|help)|if you (?:have|need) (?:any )?(?:more|other|further|additional))\b[^;]*$`,
  String.raw`^(?:\w+[!,] )?(?:here(?: is| are|['’]s)|below (?:is|are)|the following (?:is|are))\b(?! why)(?:.*:$|.{0,30}\b(?:summary|overview|answer)\b(?:.{0,60}|.{0,30}"[^"]*")$)`,
  String.raw`^\W*(?:word count\W+\d+(?: words)?|\d+ words)\W*$|^see \S+\.\w{2,4}\.?$|^sources?: .{1,100}$`,
  String.raw`^let me (?:summari[sz]e|explain|list)\b[^,;]*$|^i(?: have|['’]ve)? (?:read|saved|wrote|written) [^,;]{0,80}\w\.[a-z]{2,4}\.?$`,
].map((source) => new RegExp(source, 'i'));

const SILENCES = [
  String.raw`^(?:it|they) (?:do|does)(?: not|n['’]t) (?:mention|specify|(?:provide|give|contain) (?:\w+ ){0,2}(?:${FACTS}|instructions))\b`,
  String.raw`\b(?:none|nothing) (?:is |are )?(?:${TOLD})\b|\b(?:not possible|impossible) to (?:answer|say|tell|determine)\b`,
  String.raw`\b(?:${DOCUMENT}|them)${PLACES}(?: \w+){0,2} (?:do|does|did)(?: not|n['’]t)(?: \w+ly)? (?:${TELLS})\b`,
  String.raw`\b(?:none|neither) of ${SOURCE}|\b(?:${DOCUMENT}) (?:is|are) silent\b|\bno ${DOCUMENT} (?:${SAYS})\b`,
  String.raw`(?:^\W*|: |\bthere(?: is| are|['’]s) |\b(?:i|${DOCUMENT}${PLACES}) \w+ )no (?:\w+ ){0,2}(?:${FACTS}) (?:\w+ ){0,2}(?:on|about|of|regarding|for|${TOLD}|available)\b`,
  String.raw`\b(?:information|details|data)(?: (?:on|about|regarding|for|of|such)\b[^.;]{0,120})? (?:is|are|was|were)(?:(?: not|n['’]t) (?:available|${TOLD})| unavailable)`,
  String.raw`(?:\bnot|n['’]t) (?:\w+ly )?(?:specified|mentioned|(?:${TOLD}) (?:in|by) ${SOURCE})|(?:\bis|\bare|:) unspecified\b`,
  String.raw`^(?:i (?:am |was )?|i['’]m )?(?:unable|cannot|can['’]t|could not|couldn['’]t)(?: to)? (?:answer|find|determine|provide|tell|say)\b`,
].map((source) => new RegExp(source, 'i'));

export const saysSourcesAreSilent = (sentence: string): boolean => SILENCES.some((pattern) => pattern.test(sentence));

export const isClaim = (sentence: string): boolean =>
  /[\p{L}\d]/u.test(sentence) &&
  !NO_CLAIMS.some((pattern) => pattern.test(sentence)) &&
  !saysSourcesAreSilent(sentence);

const SUBJECT =
  /^((?:The(?: \p{Ll}+){1,2}?|\p{Lu}[\p{L}'’-]+(?: \p{Lu}[\p{L}'’-]+){1,3})) (?:is|are|was|were|has|have|had|will|also|\p{Ll}{3,}ed)\b(.*)/u;

/** "He" or "It" at the start is the subject of the sentence before, where that has no rival. */
export function withSubject(sentence: string, previous: string): string {
  const pronoun = /^(?:He|She|It|They)(?= )/.exec(sentence)?.[0];
  const [, subject, rest] = (pronoun && SUBJECT.exec(previous)) || [];
  if (!subject || /^It \w+ (?:\w+ ){1,2}(?:that|to)\b/.test(sentence)) return sentence;
  const isName = !subject.startsWith('The ');
  const isPlural = /[^s]s$/.test(subject);
  const fits = pronoun === 'They' ? !isName && isPlural : pronoun === 'It' ? !isName && !isPlural : isName;
  const hasRival = isName ? /\p{Lu}\p{Ll}+ \p{Lu}/u.test(rest!) : /\b(?:an?|the) /.test(rest!);
  return fits && !hasRival ? subject + sentence.slice(pronoun!.length) : sentence;
}
