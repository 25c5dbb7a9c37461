// Decides what, if anything, supports a number.
import type Decimal from 'decimal.js';
import { isBareNumber, operandsOf, type Operand } from '../../text/expression';
import { readTypedNumber, roundTo, timesTenTo } from '../../text/numbers';
import type { Calculation } from '../calculations';
import type { Examined } from '../record';
import { valuesOfOperand, type PossibleValue } from './figures';
import { ignores, scaleOf } from './formulas';
import { indexNumbers, roundingRange, type Amount, type NumberIndex, type Stated } from './number-index';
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

/** What each form of figure can come from, the most fitting first. 31% is not 0.31%, nor the 31st of March. */
const FITTING: Record<PossibleValue['form'], Form[]> = {
  plain: ['plain', 'percent', 'ratio', 'digits', 'fragment'],
  ordinal: ['plain', 'rank', 'percent', 'ratio', 'digits', 'fragment'],
  money: ['plain', 'digits'],
  percent: ['percent', 'plain'],
  ratio: ['plain'],
  scaled: ['plain'],
};

function fits(possible: PossibleValue, { form, power }: Amount): boolean {
  if (form === 'digits' && possible.implied?.length && !possible.implied.includes(power)) return false;
  return FITTING[possible.form].includes(form);
}

type Match = 'exact' | 'rounded';

function matches(possible: PossibleValue, { value, form }: Amount, match: Match): boolean {
  if (match === 'exact') return value.eq(possible.value);
  if (form === 'fragment' || form === 'rank' || possible.value.isZero()) return false;
  return roundTo(value, possible.places).eq(possible.value);
}

/** The lower, the better: a tool before the message, then the most fitting form, then the likelier origin. */
function costOf(possible: PossibleValue, from: Stated | Result, match: Match): number {
  const isMessage = 'passage' in from && from.passage.basis === 'message';
  // Of numbers that only round to a figure, the one that the model worked out is the likelier origin.
  const isLikelier = match === 'rounded' ? 'step' in from : 'passage' in from;
  return (isMessage ? 100 : 0) + FITTING[possible.form].indexOf(from.form) * 2 + (isLikelier ? 0 : 1);
}

/** Where to look: among the results of calculations, and with an index also among the passages' numbers. */
interface Pool {
  results: Result[];
  index?: NumberIndex;
}

function candidatesFor(possible: PossibleValue, { results, index }: Pool, match: Match): (Stated | Result)[] {
  const { low, high } = roundingRange(possible);
  const stated = match === 'exact' ? index?.equalTo(possible) : index?.near(possible);
  return [...(stated ?? []), ...results.filter(({ approximate }) => approximate >= low && approximate <= high)];
}

function best(values: PossibleValue[], pool: Pool, match: Match): Support | null {
  let found: { from: Stated | Result; cost: number } | undefined;
  for (const possible of values) {
    for (const from of candidatesFor(possible, pool, match)) {
      const cost = costOf(possible, from, match);
      if (found && found.cost <= cost) continue;
      if (fits(possible, from) && matches(possible, from, match)) found = { from, cost };
    }
  }
  return found ? { from: found.from, rounded: match === 'rounded' } : null;
}

/** What is known after the calculations that were traced so far. */
interface Known {
  sound: Pool;
  /** Results that support nothing. They are found only to explain why. */
  flawed: Pool;
  /** The operands that need no trace, and those of them that a sound calculation used. */
  constants: Set<string>;
  usedConstants: Set<string>;
}

function find(
  values: PossibleValue[],
  { sound, flawed }: Known,
  { isConstant }: { isConstant: boolean },
): Support | null {
  const exact = best(values, sound, 'exact');
  if (exact) return exact;
  if (isConstant) return { from: 'constant', rounded: false };
  return best(values, sound, 'rounded') ?? best(values, flawed, 'exact') ?? best(values, flawed, 'rounded');
}

const keyOf = ({ value, percent }: Operand) => (percent ? timesTenTo(value, -2) : value).abs().toString();

function flawOf({ expression, result }: Calculation, operands: Step['operands'], { constants }: Known): Step['flaw'] {
  if (!operands.every(({ support }) => isTraced(support))) return 'untraced_operand';
  const withSource = operands.filter(({ support }) => support!.from !== 'constant');
  const traced = new Set(withSource.map(({ value }) => value.toString()));
  if (!traced.size) return 'no_traced_operand';
  // A figure may honestly be multiplied by a zero.
  const size = result.abs().toString();
  if (constants.has(size) || traced.has(size)) return null;
  return ignores(expression, (value) => traced.has(value.toString())) ? 'no_traced_operand' : null;
}

function stepFor(calculation: Calculation, known: Known): Step {
  const written = (operand: Operand) => `${operand.value}${operand.percent ? '%' : ''}`;
  const distinct = new Map(operandsOf(calculation.expression).map((operand) => [written(operand), operand]));
  const operands = [...distinct].map(([text, operand]) => {
    const isConstant = known.constants.has(keyOf(operand));
    return { ...operand, text, support: find(valuesOfOperand(operand), known, { isConstant }) };
  });
  return { calculation, operands, flaw: flawOf(calculation, operands, known) };
}

/** The power of ten that a step's result leaves out, because its operands do. */
function powerOf({ calculation, operands }: Step, { constants }: Known): number {
  function powerOfOperand(operand: Step['operands'][number]): number {
    const from = operand.support?.from;
    if (!from || from === 'constant') return 0;
    // Under "in millions", a 12 that stands in the table is still more likely the months of a year.
    return from.form !== 'digits' && constants.has(keyOf(operand)) ? 0 : from.power;
  }
  const powers = new Map(operands.map((operand) => [operand.value.toString(), powerOfOperand(operand)]));
  const power = scaleOf(calculation.expression, (value) => powers.get(value.toString()) ?? 0);
  return power > 0 ? power : 0;
}

function learn(step: Step, known: Known): void {
  const { results } = step.flaw ? known.flawed : known.sound;
  const add = (value: Decimal, power: number) =>
    results.push({ value, form: 'plain', power, step, approximate: value.toNumber() });
  const size = step.calculation.result.abs();
  const power = powerOf(step, known);
  add(size, power);
  if (power) add(timesTenTo(size, power), 0);

  if (step.flaw) return;
  for (const key of step.operands.map(keyOf)) {
    if (known.constants.has(key)) known.usedConstants.add(key);
  }
}

/** A figure that a tool's number rounds to is the tool's, even if the message has it too: "Is it 16.7%?" */
function findFigure(values: PossibleValue[], known: Known, allowed: Operand[]): Support | null {
  // Having divided by 12 does not make "12%" a constant; "× 100%" is how a share is written.
  const isUsedConstant = ({ value, form }: PossibleValue) =>
    known.usedConstants.has(value.toString()) &&
    (form !== 'percent' || value.eq(100) || allowed.some((token) => token.value.eq(value)));

  const found = find(values, known, { isConstant: values.some(isUsedConstant) });
  if (!found || isFromTool(found)) return found;
  // Too much rounds to a bare whole number, such as the 5 of "top 5", unless the model worked it out.
  const isWhole = values[0]!.places === 0;
  const rounded = best(values, isWhole ? { results: known.sound.results } : known.sound, 'rounded');
  return isFromTool(rounded) ? rounded : found;
}

/** Traces the record's calculations, each from what came before it, and then any of the `wanted` figures. */
export function supportIn(record: Examined, wanted: PossibleValue[], allow: readonly (string | number)[]) {
  const calculations = record.calculations().filter(({ expression }) => !isBareNumber(expression));
  const operands = calculations.flatMap(({ expression }) => operandsOf(expression));
  const allowed = allow.map((typed) => readTypedNumber(String(typed))!);
  const known: Known = {
    sound: { results: [], index: indexNumbers(record, [...wanted, ...operands.flatMap(valuesOfOperand)]) },
    flawed: { results: [] },
    constants: new Set([...CONSTANTS, ...allowed.flatMap((token) => [keyOf(token), token.value.abs().toString()])]),
    usedConstants: new Set(),
  };
  for (const calculation of calculations) learn(stepFor(calculation, known), known);

  const supports = new Map<string, Support | null>();
  return (values: PossibleValue[]): Support | null => {
    const key = JSON.stringify(values);
    if (!supports.has(key)) supports.set(key, findFigure(values, known, allowed));
    return supports.get(key) ?? null;
  };
}
