// Numbers that a tool only hands back.
import { isBuiltinTool, type Evidence } from '../../contract/evidence';
import { splitToolName } from '../../contract/mcp';
import type { Examined } from '../record';
import { cellsApart } from './cells';
import type { Numeral } from './figure';
import { visitNumerals } from './numerals';

/** A number may come back in another form: 0.31 as 31%, or 4200000 as 4.2 million. */
function formsOf({ digits, power }: Numeral, isPercent: boolean): number[] {
  const powers = [0, power ?? 0, isPercent ? -2 : 0];
  return powers.map((one) => Number((Number(digits) * 10 ** one).toPrecision(15)));
}

const formsIn = (text: string, numeral: Numeral) =>
  formsOf(numeral, /^ ?(?:%|per ?cent)/.test(text.slice(numeral.end, numeral.end + 9)));

/** Every number in a call's arguments, however it is wrapped. */
function sentBy({ input }: Evidence): Set<number> {
  const { text } = cellsApart(JSON.stringify(input), 'json');
  const sent = new Set<number>();
  visitNumerals(text, (numeral) => formsIn(text, numeral).forEach((form) => sent.add(form)));
  return sent;
}

/** Tells whether a numeral in the call's result was in its arguments. */
export function echoTest(call: Evidence, result: string): (numeral: Numeral) => boolean {
  const sent = sentBy(call);
  return (numeral) => formsIn(result, numeral).some((form) => sent.has(form));
}

/** Tells whether a tool's number had been sent to its server by an earlier call, which may have stored it. */
export function readBackIn(record: Examined): (call: Evidence, value: number) => boolean {
  const keyOf = (call: Evidence, value: number) => `${splitToolName(call.tool)?.server} ${value}`;
  const firstSent = new Map<string, number>();
  for (const [at, call] of record.evidence.entries()) {
    if (call.origin !== 'executor' || call.ok === false || isBuiltinTool(call.tool)) continue;
    for (const value of sentBy(call)) {
      const key = keyOf(call, value);
      if (!firstSent.has(key)) firstSent.set(key, at);
    }
  }
  return (call, value) => (firstSent.get(keyOf(call, value)) ?? Infinity) < record.evidence.indexOf(call);
}
