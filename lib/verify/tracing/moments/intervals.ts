// Lengths of time: "30 days", "two weeks", "net 30", "an hour and a half", `"term_months": 6`.
import { matchAt } from '../../../text/span';
import type { Mention } from './mentions';

export interface Interval {
  unit: 'minute' | 'day' | 'workday' | 'month';
  /** Negative where the text says that it runs backwards. */
  count: number;
  /** The number as it was written: the 2 of "2 weeks". */
  amount: number;
  label: string;
}

const UNITS: Record<string, [Interval['unit'], number]> = {
  min: ['minute', 1],
  minute: ['minute', 1],
  hr: ['minute', 60],
  hour: ['minute', 60],
  day: ['day', 1],
  night: ['day', 1],
  week: ['day', 7],
  month: ['month', 1],
  year: ['month', 12],
};

export const COUNTING_WORDS = 'one two three four five six seven eight nine ten eleven twelve'.split(' ');
const AMOUNTS = new Map([
  ...COUNTING_WORDS.map((word, index) => [word, index + 1] as const),
  ...Object.entries({ fourteen: 14, fifteen: 15, twenty: 20, thirty: 30, 'forty-five': 45, sixty: 60, ninety: 90 }),
  ...Object.entries({ 'half an': 0.5, a: 1, an: 1, next: 1, following: 1 }),
]);

const UNIT = Object.keys(UNITS).join('|');
const NAME = new RegExp(String.raw`(?<![a-z])(?:(${UNIT})s?|net(?= ?\d)|tomorrow|yesterday)(?![a-z])`, 'gi');
const AMOUNT_BEFORE = new RegExp(
  String.raw`(?<=(?<![\w.,-])((\d{1,4}(?:\.\d\d?)?|${[...AMOUNTS.keys()].join('|')})\)?[ -]?(?:(business|working)[ -]|(?:calendar|more) )?))`,
  'iy',
);
const AMOUNT_AFTER = /(?:"?: *"?|(?<=net) ?)(\d{1,4})(?![\d%]|[.,]\d)/iy;
const AND_MORE = /,? (?:and )?(\d\d?) min(?:ute)?s?\b|( and a half)/iy;
const BACKWARDS = /['’]? (?:before|prior|earlier|early|ago|in advance|ahead of|(?:written )?notice)\b/iy;

function intervalAt(text: string, { 0: name, 1: unitName = 'day', index }: RegExpExecArray): Mention<Interval> | null {
  const nameEnd = index + name.length;
  if (/^(?:tomorrow|yesterday)$/i.test(name)) {
    const count = /^t/i.test(name) ? 1 : -1;
    return { start: index, end: nameEnd, readings: [{ unit: 'day', count, amount: 1, label: '1 day' }] };
  }
  const before = /^net$/i.test(name) ? null : matchAt(AMOUNT_BEFORE, text, index);
  const after = before ? null : matchAt(AMOUNT_AFTER, text, nameEnd);
  const written = before?.[2] ?? after?.[1];
  if (!written) return null;

  const amount = AMOUNTS.get(written.toLowerCase()) ?? Number(written);
  const noun = unitName.toLowerCase();
  const [unit, size] = UNITS[noun]!;
  const more = size === 60 ? matchAt(AND_MORE, text, nameEnd) : null;
  const minutes = more ? Number(more[1] ?? 30) : 0;
  const end = nameEnd + ((more ?? after)?.[0].length ?? 0);
  const count = (amount * size + minutes) * (matchAt(BACKWARDS, text, end) ? -1 : 1);
  if (!count || !Number.isInteger(count)) return null;
  const isWorkdays = before?.[3] && noun === 'day';
  const label = `${amount} ${isWorkdays ? 'working ' : ''}${noun}${amount === 1 ? '' : 's'}${minutes ? ` ${minutes} minutes` : ''}`;
  const start = index - (before?.[1]!.length ?? 0);
  return { start, end, readings: [{ unit: isWorkdays ? 'workday' : unit, count, amount, label }] };
}

export function* intervalsIn(text: string): Generator<Mention<Interval>> {
  for (const match of text.matchAll(NAME)) {
    const mention = intervalAt(text, match);
    if (mention) yield mention;
  }
}
