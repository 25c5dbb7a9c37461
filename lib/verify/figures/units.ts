// What a figure measures, and how one unit turns into another.
import { matchAt, type Span } from '../../text/span';

export interface Unit {
  /** `other` is whatever an unmarked number may measure, apart from money and shares. */
  dimension: string;
  name: string;
  /** How many of the dimension's base it is. */
  factor: number;
  /** Where its zero is, in its own degrees. */
  zero?: number;
}

const unit = (dimension: string, name: string, factor = 1): Unit => ({ dimension, name, factor });

export const PERCENT = unit('share', 'per cent', 0.01);
export const FRACTION = unit('share', 'a fraction of 1');
export const ANY_MONEY = unit('money', 'money');
export const COUNT = unit('count', 'a count');
export const OTHER = unit('other', 'a plain number');

const CURRENCIES: [string, string][] = [
  ['US dollars', String.raw`US ?\$|U\.S\. ?\$|USD|MUSD|(?:US|U\.S\.) dollars?`],
  ['Canadian dollars', String.raw`CA?\$|CAD|Canadian dollars?`],
  ['Australian dollars', String.raw`AU?\$|AUD|Australian dollars?`],
  ['Hong Kong dollars', String.raw`HK\$|HKD`],
  ['Singapore dollars', String.raw`S\$|SGD`],
  ['New Zealand dollars', String.raw`NZ\$|NZD`],
  ['reais', String.raw`R\$|BRL|reais`],
  ['pesos', 'MXN|pesos?'],
  ['euros', '€|[TKM]?EUR|euros?'],
  ['pounds sterling', '£|GBP|pounds?(?: sterling)?'],
  ['yen', '¥|￥|円|JPY|yen'],
  ['yuan', '¥|￥|CNY|RMB|yuan|renminbi'],
  ['rupees', String.raw`₹|INR|Rs\.?|rupees?`],
  ['francs', 'T?CHF|(?:Swiss )?francs?'],
  ['won', '₩|KRW'],
  ['roubles', '₽|RUB|rou?bles?'],
  ...['SEK', 'NOK', 'DKK', 'PLN', 'ZAR'].map((code): [string, string] => [code, code]),
];
const isDollar = (name: string) => /dollars|pesos|reais/.test(name);

/** Each way to write a unit. One that has several meanings, such as "pounds", is listed for each. */
const SPELLINGS: [Unit, string][] = [
  [PERCENT, String.raw`\\?[%％]|per ?cent(?:age[ -]points?)?|Prozent|pct|pp|ppts?`],
  [unit('share', 'basis points', 0.0001), 'basis[ -]points?|bps?'],
  ...CURRENCIES.map(([name, written]): [Unit, string] => [
    unit('money', name),
    isDollar(name) ? String.raw`${written}|\\?\$|dollars?` : written,
  ]),
  [unit('mass', 'micrograms', 1e-9), 'mcg|[µμ]g|micrograms?'],
  [unit('mass', 'milligrams', 1e-6), 'mg|milligrams?'],
  [unit('mass', 'grams', 1e-3), 'g|grams?'],
  [unit('mass', 'kilograms'), 'kgs?|kilos?|kilograms?'],
  [unit('mass', 'tonnes', 1000), 't|tonnes?|(?:metric )?tons?'],
  [unit('mass', 'short tons', 907.18474), 'tons?'],
  [unit('mass', 'ounces', 0.028349523125), 'oz|ounces?'],
  [unit('mass', 'pounds', 0.45359237), 'lbs?|pounds?'],
  [unit('length', 'millimetres', 0.001), 'millimet(?:re|er)s?'],
  [unit('length', 'centimetres', 0.01), 'cm|centimet(?:re|er)s?'],
  [unit('length', 'metres'), 'met(?:re|er)s?'],
  [unit('length', 'kilometres', 1000), 'km|kilomet(?:re|er)s?'],
  [unit('length', 'inches', 0.0254), 'inch(?:es)?'],
  [unit('length', 'feet', 0.3048), 'ft|foot|feet'],
  [unit('length', 'yards', 0.9144), 'yds?|yards?'],
  [unit('length', 'miles', 1609.344), 'mi|miles?'],
  [unit('speed', 'km/h'), 'kph|(?:km|kilomet(?:re|er)s)(?:/| per | an )h(?:r|our)?'],
  [unit('speed', 'mph', 1.609344), 'mph|(?:mi|miles)(?:/| per | an )h(?:r|our)?'],
  [unit('area', 'square metres'), 'm[²2]|sqm|square met(?:re|er)s?'],
  [unit('area', 'square feet', 0.09290304), String.raw`ft²|sq\.? ?ft|square[ -]f(?:oo|ee)t`],
  [unit('area', 'square kilometres', 1e6), 'km[²2]|square kilomet(?:re|er)s?'],
  [unit('area', 'square miles', 2_589_988.110336), 'square miles?'],
  [unit('area', 'hectares', 1e4), 'ha|hectares?'],
  [unit('area', 'acres', 4046.8564224), 'acres?'],
  [unit('volume', 'millilitres', 0.001), 'ml|millilit(?:re|er)s?'],
  [unit('volume', 'litres'), 'lit(?:re|er)s?'],
  [unit('volume', 'fluid ounces', 0.0295735295625), String.raw`(?:fl\.? |fluid )?(?:oz|ounces?)`],
  [unit('volume', 'gallons', 3.785411784), 'gal|gallons?'],
  [unit('time', 'milliseconds', 0.001), 'ms|milliseconds?'],
  [unit('time', 'seconds'), 'secs?|seconds?'],
  [unit('time', 'minutes', 60), 'mins?|minutes?'],
  [unit('time', 'hours', 3600), 'hrs?|hours?'],
  [unit('time', 'days', 86_400), 'days?'],
  [unit('time', 'weeks', 604_800), 'weeks?'],
  [unit('time', 'months', 2_629_800), 'months?'],
  [unit('time', 'years', 31_557_600), 'yrs?|years?'],
  [unit('time', 'decades', 315_576_000), 'decades?'],
  ...['kW', 'MW', 'GW', 'TW'].flatMap((name, step): [Unit, string][] => [
    [unit('power', name, 1000 ** step), `${name}|${['kilo', 'mega', 'giga', 'tera'][step]}watts?`],
    [unit('energy', `${name}h`, 1000 ** step), `${name}h|${['kilo', 'mega', 'giga', 'tera'][step]}watt[ -]hours?`],
  ]),
  ...['kB', 'MB', 'GB', 'TB'].map((name, step): [Unit, string] => [unit('data', name, 1000 ** step), name]),
  [unit('temperature', '°C'), '[°º] ?C|(?:degrees? )?(?:Celsius|centigrade)|degrees? C|degrees?|[°º]'],
  [{ ...unit('temperature', '°F', 5 / 9), zero: 32 }, '[°º] ?F|F|(?:degrees? )?Fahrenheit|degrees? F|degrees?|[°º]'],
  [COUNT, 'shares|people|employees|staff|customers|users|subscribers|members|passengers|patients|units|stores'],
];

const patternsFor = (spellings: [Unit, string][], around: (written: string) => string, flags: string) =>
  spellings.map(([one, written]): [Unit, RegExp] => [one, new RegExp(around(written), flags)]);

const MONEY = SPELLINGS.filter(([{ dimension }]) => dimension === 'money');
const AFTER = patternsFor(SPELLINGS, (written) => String.raw`(?:${written})(?![\p{L}\d])`, 'iuy');
const BEFORE = patternsFor(MONEY, (written) => String.raw`(?:^|[^\p{L}])((?:${written}))$`, 'u');
const WITHIN = patternsFor(
  SPELLINGS.filter(([one]) => one !== COUNT),
  (written) => String.raw`(?<![\p{L}\d]|\d )(?=\S{2}|[^\p{L}])(?:${written})(?:(?<!\p{L})|(?!\p{L}))`,
  'iu',
);

/** Most words are no unit, and one pattern shows that sooner than sixty. */
const ANY_SPELLING = SPELLINGS.map(([, written]) => written).join('|');
const ANY_AFTER = new RegExp(`(?:${ANY_SPELLING})(?![a-z])`, 'iy');
const ANY_WITHIN = new RegExp(String.raw`\b(?:${ANY_SPELLING})(?![a-z])|[^\w ,|]`, 'i');

/** The units whose spelling is the longest, so that "US$" is not also "$". */
function longest(patterns: [Unit, RegExp][], lengthOf: (pattern: RegExp) => number): Unit[] {
  const lengths = patterns.map(([, pattern]) => lengthOf(pattern));
  const most = Math.max(1, ...lengths);
  return patterns.flatMap(([one], index) => (lengths[index] === most ? one : []));
}

const LEAD_IN = /(?:[A-Z][A-Za-z.]{1,3} ?)?(?:[A-Z]?\\?\p{Sc})?(?=[\s(*_−–+-]{0,12}$)/u;
const CLOSERS = /[*_)}+]{0,4}[ \u00a0\u202f-]?/y;
const REST_OF_RANGE = /(?: ?[-–—~] ?|,? (?:to|and|or|bis) )\d[\d.,]{0,8}/y;

function currencyBefore(text: string, start: number): Unit[] {
  const lead = text.slice(Math.max(0, start - 20), start);
  const { 0: sign, index } = LEAD_IN.exec(lead)!;
  if (!sign || /[\d\n\t]/.test(lead.slice(index - 1, index).replace(/\s/, '') + lead.slice(index))) return [];
  const upToSign = lead.slice(Math.max(0, index - 1), index) + sign.trimEnd();
  return longest(BEFORE, (pattern) => pattern.exec(upToSign)?.[1]!.length ?? 0);
}

function unitsAfter(text: string, end: number): Unit[] {
  const at = end + matchAt(CLOSERS, text, end)![0].length;
  if (!/[^\s\d.,;:|"]/.test(text[at] ?? ' ') || /^\p{Sc} ?[(\d]/u.test(text.slice(at, at + 3))) return [];
  if (!matchAt(ANY_AFTER, text, at)) return [];
  return longest(AFTER, (pattern) => matchAt(pattern, text, at)?.[0].length ?? 0);
}

/** The units written with the number at `span`. It is one of them. */
export function unitsAround(text: string, { start, end }: Span): Unit[] {
  const before = currencyBefore(text, start);
  const after = unitsAfter(text, end);
  if (before.length) return after.length && after.every((one) => before.includes(one)) ? after : before;
  return after;
}

/** The first number of "10–15%" or "5 to 6 kg" may have the unit of the second. */
export function unitsOfRange(text: string, end: number): Unit[] {
  const rest = matchAt(REST_OF_RANGE, text, end);
  return rest ? unitsAfter(text, end + rest[0].length) : [];
}

/** The units that a label or a field's name states: "Change (%)", "€m", `weight_kg`. */
export function unitsNamedIn(label: string): Unit[] {
  const words = label
    .replace(/\bexcept\b.*|\bper (?!cent)\p{L}+/giu, '')
    .replace(/(?<=\p{Ll})(?=\p{Lu}\p{Ll})|_/gu, ' ')
    .replace(/percentages?/i, '%');
  if (!ANY_WITHIN.test(words)) return [];
  return longest(WITHIN, (pattern) => pattern.exec(words)?.[0].length ?? 0);
}

export const isMoney = ({ dimension }: Unit): boolean => dimension === 'money';
export const isShare = ({ dimension }: Unit): boolean => dimension === 'share';

/** Every unit that can be turned into this one. */
export const kinOf = (one: Unit): Unit[] =>
  isMoney(one) ? [] : [FRACTION, ...SPELLINGS.map(([other]) => other)].filter((kin) => kin.dimension === one.dimension);

/** Whether the same number can be meant by both. */
export function isSameUnit(a: Unit, b: Unit): boolean {
  if (a === b) return true;
  if (isMoney(a) || isMoney(b)) return isMoney(a) && isMoney(b) && (a === ANY_MONEY || b === ANY_MONEY);
  return (a === OTHER || b === OTHER) && !isShare(a) && !isShare(b);
}

export const convert = (value: number, from: Unit, to: Unit): number =>
  ((value - (from.zero ?? 0)) * from.factor) / to.factor + (to.zero ?? 0);

export const isPercent = ({ hasUnit, units }: { hasUnit: boolean; units: Unit[] }): boolean =>
  hasUnit && units.every(isShare);
