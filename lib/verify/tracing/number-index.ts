// Finds wanted values among the numbers of the passages, in one pass over each.
import Decimal from 'decimal.js';
import { formatOf, type DocumentFormat } from '../../contract/documents';
import { isBuiltinTool, type Evidence } from '../../contract/evidence';
import { splitToolName } from '../../contract/mcp';
import { lastAtOrBefore, type Span } from '../../text/span';
import type { Examined } from '../record';
import { cellsApart } from './cells';
import type { PossibleValue } from './figures';
import { messagePassage, readPassages, toolCalls, toolPassage, type Passage } from './passages';
import { formInPlace, visitNumbers, type Form } from './stated-numbers';

export interface Amount {
  value: Decimal;
  form: Form;
  /** Of the scale that the value leaves out. */
  power: number;
}

export interface Stated extends Amount {
  passage: Passage;
  /** Null for a year in the file's name. */
  span: Span | null;
}

/** The numbers that round to a value: from `low`, up to `high`. */
export function roundingRange({ value, places }: PossibleValue): { low: number; high: number } {
  const half = new Decimal(`5e${-places - 1}`);
  return { low: value.minus(half).toNumber(), high: value.plus(half).toNumber() };
}

/** Every number in a call's arguments, however it is wrapped. */
function sentBy({ input }: Evidence): Set<number> {
  const { text } = cellsApart(JSON.stringify(input), 'json');
  const sent = new Set<number>();
  visitNumbers(text, 'json', (value) => sent.add(Number(value)));
  return sent;
}

/** Where the numbers start that only hand back what was sent, in any of their forms. */
function echoesIn(text: string, call: Evidence): Set<number> {
  const sent = sentBy(call);
  const echoes = new Set<number>();
  if (!sent.size) return echoes;
  visitNumbers(text, undefined, (value, _form, start) => {
    if (sent.has(Number(value))) echoes.add(start);
  });
  return echoes;
}

/** Tells whether a tool's number had been sent to its server by an earlier call, which may have stored it. */
export function readBackIn(record: Examined): (stated: Stated) => boolean {
  const keyOf = (call: Evidence, value: number) => `${splitToolName(call.tool)?.server} ${value}`;
  const firstSent = new Map<string, number>();
  for (const [at, call] of record.evidence.entries()) {
    if (call.origin !== 'executor' || call.ok === false || isBuiltinTool(call.tool)) continue;
    for (const value of sentBy(call)) {
      const key = keyOf(call, value);
      if (!firstSent.has(key)) firstSent.set(key, at);
    }
  }
  return ({ passage, value }) => {
    const call = passage.basis === 'tool' ? passage.locate(0).evidence : null;
    if (!call) return false;
    const sentAt = firstSent.get(keyOf(call, value.toNumber()));
    return sentAt !== undefined && sentAt < record.evidence.indexOf(call);
  };
}

/** The first number of each kind that was seen. A kind is a basis, a form and a scale. */
type Firsts = Map<string, Stated>;

/** Room for only the numbers that the wanted values can use, so that its size does not grow with the text. */
interface Slots {
  /** For the numbers that equal a wanted value. */
  equal: Map<number, Firsts>;
  /** The ends of the wanted values' rounding ranges, in order. */
  bounds: Float64Array;
  /** For the numbers from each bound to the next. Null where no range covers them. */
  between: (Firsts | null)[];
}

function slotsFor(wanted: PossibleValue[]): Slots {
  const equal = new Map<number, Firsts>(wanted.map(({ value }) => [value.toNumber(), new Map()]));
  const ranges = wanted.map(roundingRange);
  const bounds = Float64Array.from(new Set(ranges.flatMap(({ low, high }) => [low, high]))).sort();

  const changes = new Int32Array(bounds.length);
  for (const { low, high } of ranges) {
    changes[lastAtOrBefore(bounds, low)]!++;
    changes[lastAtOrBefore(bounds, high)]!--;
  }
  const between: Slots['between'] = [];
  let openRanges = 0;
  for (const change of changes) {
    openRanges += change;
    between.push(openRanges > 0 ? new Map() : null);
  }
  return { equal, bounds, between };
}

const lacks = (firsts: Firsts | null | undefined, kind: string) => firsts?.has(kind) === false;

/** Names each kind once, because a passage can hold a million numbers. */
function kindsOf({ basis }: Passage): (form: Form, power: number) => string {
  const names: Partial<Record<Form, string[]>> = {};
  return (form, power) => {
    names[form] ??= [];
    names[form][power] ??= `${basis} ${form} ${power}`;
    return names[form][power];
  };
}

const DOUBLE_DIGITS = 15;
const MAX_LONG_NUMBERS = 1000;

/** Puts a passage's numbers in the slots that lack their kind. `call` is the one that returned the passage. */
function fill(slots: Slots, passage: Passage, format: DocumentFormat | undefined, call?: Evidence): void {
  const { text, toSource } = cellsApart(passage.text, format);
  const echoes = call && echoesIn(text, call);
  const kindOf = kindsOf(passage);

  visitNumbers(text, format, (value, writtenForm, start, end, power = 0) => {
    const number = Number(value);
    const equal = slots.equal.get(number);
    const near = slots.between[lastAtOrBefore(slots.bounds, number)];
    // A double cannot tell long numbers apart, so their digits are added to their kind.
    const digits = value.length > DOUBLE_DIGITS && equal && equal.size < MAX_LONG_NUMBERS ? value : '';

    // Most numbers are not wanted, and that is quicker to see than what stands around them.
    const writtenKind = kindOf(writtenForm, power);
    if (!lacks(equal, writtenKind + digits) && !lacks(near, writtenKind)) return;
    const form = formInPlace(text, start, writtenForm);
    if (!form || echoes?.has(start)) return;
    const kind = kindOf(form, power);
    if (!lacks(equal, kind + digits) && !lacks(near, kind)) return;

    const span = toSource({ start, end });
    if (span.start < passage.whole.start || span.end > passage.whole.end) return;
    const stated = { value: new Decimal(value), form, power, passage, span };
    if (lacks(equal, kind + digits)) equal!.set(kind + digits, stated);
    if (lacks(near, kind)) near!.set(kind, stated);
  });
}

function addYearsInName({ equal }: Slots, passage: Passage): void {
  for (const [year] of passage.source!.matchAll(/(?<!\d)(?:19|20)\d\d(?!\d)/g)) {
    const stated: Stated = { value: new Decimal(year), form: 'fragment', power: 0, passage, span: null };
    equal.get(Number(year))?.set('name', stated);
  }
}

const formatOfFile = (path: string) => (path.endsWith('.jsonl') ? 'json' : formatOf(path));

/** Only the `wanted` values can be looked up. */
export function indexNumbers(record: Examined, wanted: PossibleValue[]) {
  const slots = slotsFor(wanted);
  if (wanted.length) {
    const files = readPassages(record);
    for (const file of files) fill(slots, file, formatOfFile(file.source!));
    for (const call of toolCalls(record)) {
      fill(slots, toolPassage(call), typeof call.output === 'string' ? 'text' : 'json', call);
    }
    fill(slots, messagePassage(record), 'text');
    for (const file of files) addYearsInName(slots, file);
  }

  return {
    equalTo: ({ value }: PossibleValue): Stated[] => [...(slots.equal.get(value.toNumber())?.values() ?? [])],
    near(possible: PossibleValue): Stated[] {
      const { low, high } = roundingRange(possible);
      const covered = slots.between.slice(lastAtOrBefore(slots.bounds, low), lastAtOrBefore(slots.bounds, high));
      return covered.flatMap((firsts) => [...(firsts?.values() ?? [])]);
    },
  };
}

export type NumberIndex = ReturnType<typeof indexNumbers>;
