// Tells from the words around it whether a number word is a number: not in "no one", "half-hearted" or "double-check".
import { matchAt, type Span } from '../../text/span';

type Test = (text: string, word: Span) => boolean;

const GAP = String.raw`[*_]{0,3}(?:[-‐‑]|\s{1,8})[*_]{0,3}`;

function after(words: string): Test {
  const pattern = new RegExp(String.raw`(?<=\b(?:${words})${GAP})`, 'iy');
  return (text, { start }) => matchAt(pattern, text, start) !== null;
}

function before(words: string): Test {
  const pattern = new RegExp(String.raw`${GAP}(?:${words})\b`, 'iy');
  return (text, { end }) => matchAt(pattern, text, end) !== null;
}

function atStart(pattern: RegExp): Test {
  return (text, { start }) => matchAt(pattern, text, start) !== null;
}

function atEnd(pattern: RegExp): Test {
  return (text, { end }) => matchAt(pattern, text, end) !== null;
}

function any(...tests: Test[]): Test {
  return (text, word) => tests.some((test) => test(text, word));
}

function all(...tests: Test[]): Test {
  return (text, word) => tests.every((test) => test(text, word));
}

function not(test: Test): Test {
  return (text, word) => !test(text, word);
}

const DETERMINER = 'the|that|this|these|those|its|their|our|his|her|my|your|an?|what|last|every|each';
const PREPOSITION = 'of|in|on|at|to|by|for|from|with|over|since|between|during|after|than|as|and|or|but';
const VERB = String.raw`is|are|was|were|has|have|had|do|does|did|will|would|can|could|said|says?|left|went|paid|came|took|made|got|gave|chose|found|felt|kept|lost|won|sold|bought|[a-z]{2,20}[a-df-z]ed(?![-‐‑])`;
const CLAUSE = 'that|which|who|we|you|I|they|he|she|it';

const endsPhrase = atEnd(/[*_]{0,3}[ \t]{0,8}(?:[.,;:!?()|"”—–\r\n]|$)/y);
const isHyphenated = atEnd(/[-‐‑]\p{L}/uy);
/** No noun follows that the word could count or describe. */
const standsAlone = all(not(isHyphenated), any(endsPhrase, before(`${PREPOSITION}|${VERB}|${CLAUSE}`)));
const beginsClause = any(atStart(/(?<=(?:^|[.!?:\n])[\s*_"“]{0,8})/y), after('if|when|as|how|what|where|unless'));

const beginsLongerNumber = before('hundred|thousand|[mb]illion|trillion|dozen|percent|per cent|and a half');
const isPronounOne = any(
  after('no|any|some|every|which|loved'),
  all(
    after(`the|this|that|each|either|neither|another|other|(?:an?|the|this|that) (?!(?:${VERB}) )[a-z]{2,20}`),
    standsAlone,
  ),
  all(beginsClause, before('must|should|might|may|can|cannot|could (?:say|argue)|would (?:think|expect)|wonders')),
  atEnd(/['’]s\b/y),
  before(
    'another|and the same|way or|after (?:another|the other)|of (?:the (?:most|best|worst|[a-z]{3,20}est)|those|a kind)',
  ),
);
const isIdiomWithOne = any(
  before('off|sided|stop shop|size[- ]fits|liners?|by[- ]one|on[- ]one|to[- ]one'),
  after('one[- ](?:by|on|to)|all[- ]in|square|day|formula|capital'),
  all(after('on|on the'), before('hand')),
  all(after('at'), before('point|time|stage')),
  all(after('for'), atEnd(/,| thing\b/y)),
);

const multiplies = any(
  standsAlone,
  all(not(isHyphenated), before(`${DETERMINER}|\\d+`)),
  all(not(isHyphenated), after('to|will|would|could|may|than|nearly|almost|roughly|about')),
);
const isIdiomWithDouble = before(
  'check(?:s|ed|ing)?|click(?:s|ed|ing)?|tap|count(?:s|ed|ing)?|book|down|back|as(?! of)',
);
const isNoMultiple = any(isIdiomWithDouble, not(multiplies));
const isNoPair = not(all(after('an?|one'), any(standsAlone, before('days|weeks|months|years|hours|minutes|times'))));

const OTHER_SENSES: Record<string, Test> = {
  zero: any(before('days?(?<=[-‐‑]days?)|trust|sum|shot|in on'), after('ground|patient')),
  one: all(not(beginsLongerNumber), any(isPronounOne, isIdiomWithOne)),
  five: after('high(?=[-‐‑])'),
  six: before('sigma'),
  nine: after('cloud'),
  second: any(after(String.raw`per|each|every|split|one|\d+`), before('hand|guess(?:ed|ing)?|nature|thoughts?')),
  twice: after('think|thinks|thinking|thought'),
  double: isNoMultiple,
  triple: isNoMultiple,
  quadruple: isNoMultiple,
  doubled: isIdiomWithDouble,
  doubles: isIdiomWithDouble,
  pair: isNoPair,
  couple: isNoPair,
};

/** Whether `word`, in lower case, means something other than its number where it stands. */
export const hasOtherSense = (word: string, text: string, span: Span): boolean =>
  OTHER_SENSES[word]?.(text, span) ?? false;

const MEASURE = 'hour|day|mile|point|inch|pound|cup|price|size|full|empty|dozen|million|billion';

/** "Half of them" and "a half-hour", but not "the first half" or "half-hearted". */
export const isHalf = not(
  any(
    after('first|second|1st|2nd|last|latter|better|top|bottom|upper|lower'),
    all(isHyphenated, not(before(`${MEASURE}|an?`))),
    before('past|time|hearted(?:ly)?|baked'),
  ),
);

const isQuarterOfYear = all(
  atEnd(/(?<=quarters?)/iy),
  any(
    after('first|last|past|next|previous|prior'),
    before(String.raw`ago|earlier|later|in a row|running|of (?:(?:19|20)\d\d|(?:the|this|last) year|growth|decline)`),
    all(
      after(String.raw`once|twice|times|\d[\d.,]*[%km]?(?: [a-z]{1,20}(?:s|illion))?(?= a )|for|in|within|after`),
      not(before('of')),
    ),
  ),
);

/** Whether "a third" or "three quarters", which `span` covers, is a share: not in "a third party" or "twice a quarter". */
export const isShare = all(
  not(isQuarterOfYear),
  any(
    atEnd(/(?<=s)/iy),
    standsAlone,
    before(`${MEASURE}|${DETERMINER}|more|less|fewer|majority|share|[a-z]{2,20}er than|higher|lower`),
  ),
);
