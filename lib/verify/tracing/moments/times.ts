// Times of day: 9 PM, 21:00, 21:0, 9.30 a.m., 21h30, noon, and the 1 of "1 to 4 PM".
import { matchAt } from '../../../text/span';
import { COUNTING_WORDS } from './intervals';
import { lineNear, NO_NOUN_FOLLOWS, type Mention, type Role } from './mentions';
import { unixTimesIn } from './numeric-dates';

export const MINUTES_A_DAY = 1440;
const NOON = 720;

export interface TimeOfDay {
  /** Since midnight. */
  minutes: number;
  /** As written, such as ET. */
  zone?: string;
}

/** Hours ahead of UTC. A name that does not say whether it is summer has two. */
// prettier-ignore
export const ZONES: Record<string, number[]> = {
  Z: [0], UTC: [0], GMT: [0], BST: [1], CET: [1, 2], CEST: [2], IST: [5.5], SGT: [8], HKT: [8], JST: [9], AEST: [10], AEDT: [11],
  ET: [-5, -4], EST: [-5, -4], EDT: [-4], Eastern: [-5, -4], CT: [-6, -5], CST: [-6, -5], CDT: [-5], Central: [-6, -5],
  MT: [-7, -6], MST: [-7, -6], MDT: [-6], Mountain: [-7, -6], PT: [-8, -7], PST: [-8, -7], PDT: [-7], Pacific: [-8, -7],
};

const ZONE_NAMES = Object.keys(ZONES).join('|');
const ZONE = new RegExp(String.raw`[ (]{0,2}(${ZONE_NAMES})\b`, 'y');
const SPACE = String.raw`[ \u00a0\u202f]?`;
const HALF = String.raw`[ap](?:\. ?m\b\.?|m\b)`;
const PART_OF_DAY = String.raw` (?:in the|at|that|this) (morning|afternoon|evening|night)\b`;
const STARTS = String.raw`(?<![\d$€£]|\d[.:]|[a-su-z])`;

/** Groups: the hour, its minutes in one of three spellings, a suffix such as PM, and the part of the day. */
const CLOCK = new RegExp(
  String.raw`${STARTS}(\d\d?)(?::([0-5]?\d)(?::[0-5]\d(?:\.\d+)?)?(?![\d%]|[.:]\d)|\.([0-5]\d)(?=${SPACE}(?:${HALF}|Uhr))|[h時时]([0-5]\d)(?!\d)|(?=${SPACE}(?:${HALF}|o['’]clock|Uhr|noon|midnight|時(?!間))))` +
    String.raw`(?:${SPACE}(${HALF}|noon|midnight|Uhr|時|o['’]clock))?(?:${PART_OF_DAY})?`,
  'gi',
);
const WORD = /\b(?:noon|midday|midnight)\b/gi;
const RANGE_START = /(?<=(?<![\w$€£]|\d[-.:/])((\d\d?)(?: ?[-–—] ?| (?:to|and|until|till) )))/y;
const UTC_OFFSET = /(?<=:\d\d(?::\d\d(?:\.\d+)?\+|:\d\d(?:\.\d+)?-|\+)|(?:UTC|GMT) ?[-+−])(?=[01]?\d:[034][05](?!:))/y;
const IN_FULL_DAY =
  /(?<=\dT|\d{4}-\d\d-\d\d )|0\d|\d\d?:\d(?!\d)|\d\d?:\d\d ?[-–] ?(?:1[3-9]|2\d):|[\d.:]+ ?Uhr|\d\d?h/y;
const AFTER_CUE =
  /(?<=\b(?:at|from|until|till|by|before|after|around|between|opens?|closes?|time:?)[ *]{1,3}|\dT|\d ?[-–] ?|[\dm.] to )/iy;
const NO_CLOCK = /\b(?:ratios?|scale|odds|split|scores?|verses?|pace|duration|lap|aspect)\b/i;

const eitherHalf = (minutes: number) => [minutes % NOON, (minutes % NOON) + NOON];

function halfOf(suffix = '', partOfDay = ''): number | null {
  if (/^(?:a|midnight)/i.test(suffix) || /^m/i.test(partOfDay)) return 0;
  return /^(?:p|noon)/i.test(suffix) || /^[ae]/i.test(partOfDay) ? NOON : null;
}

function mentionAt(
  text: string,
  start: number,
  end: number,
  readings: number[],
  isDoubtful = false,
): Mention<TimeOfDay> {
  const zone = matchAt(ZONE, text, end)?.[1];
  return { start, end, readings: readings.map((minutes) => ({ minutes: minutes % MINUTES_A_DAY, zone })), isDoubtful };
}

/** Without AM or PM, 7:11 may be a ratio, a verse or a lap. */
function isInDoubt(text: string, { 0: written, 2: minutes, index }: RegExpExecArray): boolean {
  const end = index + written.length;
  if (minutes?.length === 1 && !/^\d\d?:0[-–]\d\d?:/.test(text.slice(index, end + 4))) {
    return !(minutes === '0' && matchAt(AFTER_CUE, text, index));
  }
  if (NO_CLOCK.test(lineNear(text, { start: index, end }, 40))) return true;
  const looksLikeClock =
    /^0\d|^\d\d?:(?:00|15|30|45|0$)/.test(written) && !matchAt(/(?<=[A-Z][a-z]+ (?<!day ))/y, text, index);
  return !(looksLikeClock || matchAt(AFTER_CUE, text, index) || matchAt(ZONE, text, end));
}

function* clockTimesIn(text: string, role: Role): Generator<Mention<TimeOfDay>> {
  for (const match of text.matchAll(CLOCK)) {
    const { 0: written, 1: hourText, 5: suffix, 6: partOfDay, index } = match;
    const hour = Number(hourText);
    if (hour > 24 || matchAt(UTC_OFFSET, text, index)) continue;
    const minutes = hour * 60 + Number(match[2] ?? match[3] ?? match[4] ?? 0);
    const end = index + written.length;
    const half = hour > 12 ? null : halfOf(suffix, partOfDay);
    if (half === null) {
      const isCertain = hour > 12 || hour === 0 || matchAt(IN_FULL_DAY, text, index);
      const isDoubtful = role === 'claim' && !suffix && isInDoubt(text, match);
      yield mentionAt(text, index, end, isCertain ? [minutes] : eitherHalf(minutes), isDoubtful);
      continue;
    }
    const from = matchAt(RANGE_START, text, index);
    const isRange = from && Number(from[2]) <= 12;
    const start = isRange ? index - from[1]!.length : index;
    if (isRange) yield mentionAt(text, start, end, eitherHalf(Number(from[2]) * 60));
    yield mentionAt(text, start, end, [(minutes % NOON) + half]);
  }
}

const HOUR = String.raw`(\d\d?|${COUNTING_WORDS.join('|')})`;
const BARE_HOUR = new RegExp(
  String.raw`\b(?:(?:at|until|till|by|around|before|after|(half past)) |(?:from|between|open|hours:?|\w+day:?|daily) ${HOUR}(?: ?[-–] ?| to | and ))${HOUR}(?![\w%:]|[.,]\d)${NO_NOUN_FOLLOWS}|\b(${COUNTING_WORDS.join('|')}) (?:o['’]clock|${HALF})`,
  'gi',
);
const FOUR_DIGITS = new RegExp(
  String.raw`\b(?:[01]\d|2[0-3])[0-5]\d(?= ?(?:hours|hrs|${ZONE_NAMES})\b)|\b\d{8}T\d{4}`,
  'g',
);

/** "At nine", "open 9–5", 1430 GMT and Unix times, which only a source is read for. */
export function* terseTimesIn(text: string): Generator<Mention<TimeOfDay>> {
  for (const { 0: written, 1: halfPast, 2: from, 3: to, 4: word, index } of text.matchAll(BARE_HOUR)) {
    const hours = [from, to, word].flatMap((hour) =>
      hour ? COUNTING_WORDS.indexOf(hour.toLowerCase()) + 1 || Number(hour) : [],
    );
    const times = hours.filter((hour) => hour <= 24).map((hour) => hour * 60 + (halfPast ? 30 : 0));
    const readings = times.flatMap((minutes) => (minutes < NOON + 60 ? eitherHalf(minutes) : minutes));
    yield mentionAt(text, index, index + written.length, readings);
  }
  for (const { 0: written, index } of text.matchAll(FOUR_DIGITS)) {
    yield mentionAt(text, index, index + written.length, [
      Number(written.slice(-4, -2)) * 60 + Number(written.slice(-2)),
    ]);
  }
  for (const mention of unixTimesIn(text)) {
    const minutes = Math.floor(mention.readings[0]! / 60_000) % MINUTES_A_DAY;
    yield { ...mention, readings: [{ minutes, zone: 'UTC' }] };
  }
}

export function* timesIn(text: string, role: Role): Generator<Mention<TimeOfDay>> {
  yield* clockTimesIn(text, role);
  for (const { 0: word, index } of text.matchAll(WORD)) {
    const isDoubtful = !matchAt(/(?<=\b(?:at|from|until|till|to) |[-–] ?)/iy, text, index);
    yield mentionAt(text, index, index + word.length, [/night/i.test(word) ? 0 : NOON], isDoubtful);
  }
}
