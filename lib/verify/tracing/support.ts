// Decides what, if anything, supports a number.
import type Decimal from 'decimal.js';
import { isBareNumber, operandsOf, type Operand } from '../../text/expression';
import { readTypedNumber, roundTo, timesTenTo } from '../../text/numbers';
import type { Calculation } from '../calculations';
import type { Examined } from '../record';
import { readingsOfOperand, type Reading } from './figures';
import { ignores, scaleOf } from './formulas';
import { indexNumbers, roundingRange, type Amount, type Stated } from './number-index';
import type { Form } from './stated-numbers';

/** A calculation, with what supports each of its operands. */
export interface Step {
  calculation: Calculation;
  operands: (Operand & { text: string; support: Support | null })[];
  /** Why its result supports nothing. */
  flaw: 'untraced_operand' | 'no_traced_operand' | null;
}

interface Result extends Amount {
  step: Step;
  approximate: number;
}

export type Support = { from: Stated | Result; rounded: boolean } | { from: 'constant'; rounded: false };

export const stepOf = (support: Support | null): Step | null =>
  support && support.from !== 'constant' && 'step' in support.from ? support.from.step : null;

export const statedOf = (support: Support | null): Stated | null =>
  support && support.from !== 'constant' && 'passage' in support.from ? support.from : null;

export const isTraced = (support: Support | null): boolean => support !== null && !stepOf(support)?.flaw;

/** From a file, an MCP tool or the calculator. */
export const isFromTool = (support: Support | null): boolean =>
  isTraced(support) && support!.from !== 'constant' && statedOf(support)?.passage.basis !== 'message';

const CONSTANTS = ['0', '1', '2', '7', '10', '12', '24', '52', '60', '100', '365', '1000'];

/** What each kind of reading can come from, the most fitting first. 31% is not 0.31%, nor the 31st of March. */
const FITTING: Record<Reading['form'], Form[]> = {
  plain: ['plain', 'percent', 'ratio', 'digits', 'fragment'],
  ordinal: ['plain', 'rank', 'percent', 'ratio', 'digits', 'fragment'],
  money: ['plain', 'digits'],
  percent: ['percent', 'plain'],
  ratio: ['plain'],
  scaled: ['plain'],
};

function fits(reading: Reading, { form, power }: Amount): boolean {
  if (form === 'digits' && reading.implied?.length && !reading.implied.includes(power)) return false;
  return FITTING[reading.form].includes(form);
}

const roundsTo = (reading: Reading, { value, form }: Amount) =>
  form !== 'fragment' && form !== 'rank' && !reading.value.isZero() && roundTo(value, reading.places).eq(reading.value);

const keyOf = ({ value, percent }: Operand) => (percent ? timesTenTo(value, -2) : value).abs().toString();

/** Traces the record's calculations, each from what came before it, and then any of the `wanted` figures. */
export function supportIn(record: Examined, wanted: Reading[], allow: readonly (string | number)[]) {
  const calculations = record.calculations().filter(({ expression }) => !isBareNumber(expression));
  const operands = calculations.flatMap(({ expression }) => operandsOf(expression));
  const index = indexNumbers(record, [...wanted, ...operands.flatMap(readingsOfOperand)]);
  const allowed = allow.map((typed) => readTypedNumber(String(typed))!);
  const free = new Set([...CONSTANTS, ...allowed.flatMap((token) => [keyOf(token), token.value.abs().toString()])]);
  const used = new Set<string>();
  const [sound, flawed]: [Result[], Result[]] = [[], []];

  function best(readings: Reading[], results: Result[], rounded: boolean, withStated = true): Support | null {
    let found: { from: Stated | Result; rank: number } | undefined;
    for (const reading of readings) {
      const [low, high] = roundingRange(reading);
      const stated = !withStated ? [] : rounded ? index.near(reading) : index.equalTo(reading);
      for (const from of [
        ...stated,
        ...results.filter(({ approximate }) => approximate >= low && approximate <= high),
      ]) {
        const isMessage = 'passage' in from && from.passage.basis === 'message';
        // Of numbers that only round to a figure, the one that the model worked out is the likelier origin.
        const isLikelier = 'step' in from === rounded;
        const rank = (isMessage ? 100 : 0) + FITTING[reading.form].indexOf(from.form) * 2 + (isLikelier ? 0 : 1);
        if ((found && found.rank <= rank) || !fits(reading, from)) continue;
        if (rounded ? roundsTo(reading, from) : from.value.eq(reading.value)) found = { from, rank };
      }
    }
    return found ? { from: found.from, rounded } : null;
  }

  const find = (readings: Reading[], isConstant: boolean): Support | null =>
    best(readings, sound, false) ??
    (isConstant ? { from: 'constant', rounded: false } : null) ??
    best(readings, sound, true) ??
    best(readings, flawed, false, false) ??
    best(readings, flawed, true, false);

  function stepFor(calculation: Calculation): Step {
    const distinct = new Map(
      operandsOf(calculation.expression).map((one) => [`${one.value}${one.percent ? '%' : ''}`, one]),
    );
    const operands = [...distinct].map(([text, one]) => ({
      ...one,
      text,
      support: find(readingsOfOperand(one), free.has(keyOf(one))),
    }));
    if (!operands.every(({ support }) => isTraced(support))) return { calculation, operands, flaw: 'untraced_operand' };
    const traced = new Set(
      operands.filter(({ support }) => support!.from !== 'constant').map(({ value }) => value.toString()),
    );
    // A figure may honestly be multiplied by a zero.
    const isIdle =
      !free.has(calculation.result.abs().toString()) &&
      !traced.has(calculation.result.abs().toString()) &&
      ignores(calculation.expression, (value) => traced.has(value.toString()));
    return { calculation, operands, flaw: !traced.size || isIdle ? 'no_traced_operand' : null };
  }

  for (const calculation of calculations) {
    const step = stepFor(calculation);
    const scales = new Map(
      step.operands.map((one) => {
        const from = one.support?.from ?? 'constant';
        // Under "in millions", a 12 that stands in the table is still more likely the months of a year.
        return [
          one.value.toString(),
          from === 'constant' || (from.form !== 'digits' && free.has(keyOf(one))) ? 0 : from.power,
        ];
      }),
    );
    const power = Math.max(0, scaleOf(calculation.expression, (value) => scales.get(value.toString()) ?? 0) || 0);
    const add = (value: Decimal, power: number) =>
      (step.flaw ? flawed : sound).push({ value, form: 'plain', power, step, approximate: value.toNumber() });
    add(calculation.result.abs(), power);
    if (power) add(timesTenTo(calculation.result.abs(), power), 0);
    if (!step.flaw) for (const key of step.operands.map(keyOf)) if (free.has(key)) used.add(key);
  }

  /** Having divided by 12 does not make "12%" a constant; "× 100%" is how a share is written. */
  const isUsedConstant = ({ value, form }: Reading) =>
    used.has(value.toString()) &&
    (form !== 'percent' || value.eq(100) || allowed.some((token) => token.value.eq(value)));

  /** A figure that a tool's number rounds to is the tool's, even if the message has it too: "Is it 16.7%?" */
  function findFigure(readings: Reading[]): Support | null {
    const found = find(readings, readings.some(isUsedConstant));
    if (!found || isFromTool(found)) return found;
    // Too much rounds to a bare whole number, such as the 5 of "top 5", unless the model worked it out.
    const rounded = best(readings, sound, true, readings[0]!.places !== 0);
    return isFromTool(rounded) ? rounded : found;
  }

  const known = new Map<string, Support | null>();
  return (readings: Reading[]): Support | null => {
    const key = JSON.stringify(readings);
    if (!known.has(key)) known.set(key, findFigure(readings));
    return known.get(key) ?? null;
  };
}
