// Finds wanted values among the numbers of the passages, in one pass over each.
import Decimal from 'decimal.js';
import { formatOf, type DocumentFormat } from '../../contract/documents';
import { isBuiltinTool, type Evidence } from '../../contract/evidence';
import { splitToolName } from '../../contract/mcp';
import { lastAtOrBefore, type Span } from '../../text/span';
import type { Examined } from '../record';
import { cellsApart } from './cells';
import type { Reading } from './figures';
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

/** The values that round to a reading: from the first, up to the second. */
export function roundingRange({ value, places }: Reading): [number, number] {
  const half = new Decimal(`5e${-places - 1}`);
  return [value.minus(half).toNumber(), value.plus(half).toNumber()];
}

/** Every number in a call's arguments, however it is wrapped. */
function sentBy({ input }: Evidence): Set<number> {
  const { text } = cellsApart(JSON.stringify(input), 'json');
  const sent = new Set<number>();
  visitNumbers(text, 'json', (value) => sent.add(Number(value)));
  return sent;
}

/** The spans of the numbers that only hand back what was sent, in any of their forms. */
function echoesIn(text: string, call: Evidence): Set<number> {
  const [sent, echoes] = [sentBy(call), new Set<number>()];
  if (sent.size) visitNumbers(text, undefined, (value, _, start) => sent.has(Number(value)) && echoes.add(start));
  return echoes;
}

/** Tells whether a tool's number had been sent to its server by an earlier call, which may have stored it. */
export function readBackIn(record: Examined): (stated: Stated) => boolean {
  const keyOf = (call: Evidence, value: number) => `${splitToolName(call.tool)?.server} ${value}`;
  const firstSent = new Map<string, number>();
  for (const [at, call] of record.evidence.entries()) {
    if (call.origin !== 'executor' || call.ok === false || isBuiltinTool(call.tool)) continue;
    for (const value of sentBy(call)) if (!firstSent.has(keyOf(call, value))) firstSent.set(keyOf(call, value), at);
  }
  return ({ passage, value }) => {
    const call = passage.basis === 'tool' && passage.locate(0).evidence;
    return !!call && (firstSent.get(keyOf(call, value.toNumber())) ?? Infinity) < record.evidence.indexOf(call);
  };
}

/** The first number of each kind that was seen. A kind is a basis, a form and a scale. */
type Firsts = Map<string, Stated>;

/**
 * Keeps only what `readings` can use: the numbers that equal one, and a few from each interval between
 * the ends of their rounding ranges. So its size does not grow with the text.
 */
export function indexNumbers(record: Examined, readings: Reading[]) {
  const equal = new Map(readings.map(({ value }): [number, Firsts] => [value.toNumber(), new Map()]));
  const ranges = readings.map(roundingRange);
  const bounds = Float64Array.from(new Set(ranges.flat())).sort();
  const opened = new Int32Array(bounds.length);
  for (const [low, high] of ranges) {
    opened[lastAtOrBefore(bounds, low)]!++;
    opened[lastAtOrBefore(bounds, high)]!--;
  }
  let open = 0;
  const between = Array.from(opened, (change): Firsts | null => ((open += change) > 0 ? new Map() : null));

  function scan(passage: Passage, format: DocumentFormat | undefined, call?: Evidence) {
    const { text, toSource } = cellsApart(passage.text, format);
    const echoes = call && echoesIn(text, call);
    const kinds: Partial<Record<Form, string[]>> = {};
    const kindOf = (form: Form, power: number) => ((kinds[form] ??= [])[power] ??= `${passage.basis} ${form} ${power}`);
    visitNumbers(text, format, (value, written, start, end, power = 0) => {
      const number = Number(value);
      const [same, near] = [equal.get(number), between[lastAtOrBefore(bounds, number)]];
      // A double cannot tell long numbers apart.
      const digits = value.length > 15 && same && same.size < 1000 ? value : '';
      const usual = kindOf(written, power);
      if ((!same || same.has(usual + digits)) && (!near || near.has(usual))) return;
      const form = formInPlace(text, start, written);
      if (!form || echoes?.has(start)) return;
      const kind = kindOf(form, power);
      if ((!same || same.has(kind + digits)) && (!near || near.has(kind))) return;
      const span = toSource({ start, end });
      if (span.start < passage.whole.start || span.end > passage.whole.end) return;
      const stated = { value: new Decimal(value), form, power, passage, span };
      if (same && !same.has(kind + digits)) same.set(kind + digits, stated);
      if (near && !near.has(kind)) near.set(kind, stated);
    });
  }

  const files = readPassages(record);
  if (readings.length) {
    for (const passage of files) scan(passage, passage.source!.endsWith('.jsonl') ? 'json' : formatOf(passage.source!));
    for (const call of toolCalls(record))
      scan(toolPassage(call), typeof call.output === 'string' ? 'text' : 'json', call);
    scan(messagePassage(record), 'text');
  }
  for (const passage of files) {
    for (const [year] of passage.source!.matchAll(/(?<!\d)(?:19|20)\d\d(?!\d)/g)) {
      equal
        .get(Number(year))
        ?.set('name', { value: new Decimal(year), form: 'fragment', power: 0, passage, span: null });
    }
  }

  return {
    equalTo: ({ value }: Reading): Stated[] => [...(equal.get(value.toNumber())?.values() ?? [])],
    *near(reading: Reading): Generator<Stated> {
      const [low, high] = roundingRange(reading).map((bound) => lastAtOrBefore(bounds, bound));
      for (let at = low!; at < high!; at++) yield* between[at]?.values() ?? [];
    },
  };
}
