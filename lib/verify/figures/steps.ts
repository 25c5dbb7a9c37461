// Traces a record's calculations, each from the sources and the calculations before it.
import type Decimal from 'decimal.js';
import { isBareNumber, operandsOf, type Operand } from '../../text/expression';
import { readTypedNumber, timesTenTo } from '../../text/numbers';
import type { Calculation } from '../calculations';
import { agreementOf, type Agreement, type Stated } from './compare';
import type { Amount } from './figure';
import { distinct } from './figure-text';
import { divisorsOfMeans, ignores } from './formulas';
import { CONSTANT, measureOf, type Measure } from './measures';
import type { Source } from './source';
import { isFromMessage, isTraced, type Support } from './support';
import { FRACTION, OTHER, PERCENT } from './units';

/** A calculation, with what supports each of its operands. */
export interface Step {
  calculation: Calculation;
  operands: (Operand & { text: string; support: Support | null })[];
  result: Amount;
  /** Why its result supports nothing. */
  flaw: 'untraced_operand' | 'no_traced_operand' | null;
}

const CONSTANTS = ['0', '1', '2', '7', '10', '12', '24', '52', '60', '100', '365', '1000'];
/** An operand may stand in several places, each with a scale of its own. */
const PLACES_TRIED = 12;

const keyOf = ({ value, percent }: Operand) => (percent ? timesTenTo(value, -2) : value).abs().toString();

/** An operand is traced by its size alone. With digits enough to tell, it may be in another scale than the source's. */
export const asStated = ({ value, percent }: Operand): Stated => ({
  digits: value,
  powers: value.precision() > 2 && !percent ? [0, 3, 6, 9] : [0],
  units: [OTHER, percent ? PERCENT : FRACTION],
  hasUnit: false,
  form: 'plain',
  places: value.decimalPlaces(),
  hedge: null,
  isBare: true,
});

type Found = Extract<Support, { agreement: Agreement }>;

export class Steps {
  private readonly steps: Step[] = [];
  private readonly sizes: number[] = [];
  private readonly constants: Set<string>;
  private readonly allowed: Operand[];
  /** The constants that a sound calculation used. An answer may show these. */
  private readonly used = new Set<string>();

  constructor(
    private readonly sources: Source[],
    allow: readonly (string | number)[],
  ) {
    this.allowed = allow.map((typed) => readTypedNumber(String(typed))!);
    this.constants = new Set([
      ...CONSTANTS,
      ...this.allowed.flatMap((one) => [keyOf(one), one.value.abs().toString()]),
    ]);
  }

  add(calculation: Calculation): void {
    if (isBareNumber(calculation.expression)) return;
    const divisors = divisorsOfMeans(calculation.expression, (value) => this.termsOf(value)).map(String);
    const isConstant = (operand: Operand) => this.constants.has(keyOf(operand)) || divisors.includes(keyOf(operand));
    const written = (operand: Operand) => `${operand.value}${operand.percent ? '%' : ''}`;
    const measures = new Map<string, Measure>();
    const operands = [...new Map(operandsOf(calculation.expression).map((one) => [written(one), one]))].map(
      ([text, operand]) => {
        const { support, measure } = this.traceOperand(operand, { isConstant: isConstant(operand) });
        measures.set(operand.value.toString(), measure);
        return { ...operand, text, support };
      },
    );

    const { powers, units } = measureOf(calculation.expression, (value) => measures.get(value.toString()) ?? CONSTANT);
    const result: Amount = {
      digits: calculation.result.abs(),
      powers: powers.length ? powers : [0],
      units,
      form: 'plain',
    };
    const flaw = this.flawOf(calculation, operands);
    this.steps.push({ calculation, operands, result, flaw });
    this.sizes.push(result.digits.toNumber());
    if (!flaw) for (const operand of operands.filter(isConstant)) this.used.add(keyOf(operand));
  }

  /** The results that agree with it. Flawed ones support nothing, and are found only to explain why. */
  agreeingWith(stated: Stated): Found[] {
    const found: Found[] = [];
    for (const step of this.near(stated)) {
      const agreement = agreementOf(stated, step.result);
      if (agreement) found.push({ by: 'calculation', step, agreement });
      if (found.length >= PLACES_TRIED && found.some(isTraced)) break;
    }
    return found;
  }

  /** The steps whose results begin with about the same digits, whatever their scale. */
  near({ digits, places, hedge, units }: Stated): Step[] {
    if (this.steps.length < 50 || hedge || units.some(({ factor }) => !/^1e/.test(factor.toExponential())))
      return this.steps;
    const size = digits.toNumber();
    const slack = size ? Math.log10(1 + 10 ** -places / size) : Infinity;
    return this.steps.filter((_, index) => {
      const apart = Math.log10(this.sizes[index]! / size);
      return !(Math.abs(apart - Math.round(apart)) > slack + 1e-12);
    });
  }

  /** Having divided by 12 does not make "12%" a constant; "× 100%" is how a share is written. */
  isUsedConstant({ digits, powers, hasUnit, units }: Stated): boolean {
    if (hasUnit && units.includes(PERCENT)) {
      const isAllowed = digits.eq(100) || this.allowed.some(({ value }) => value.eq(digits));
      return this.used.has(timesTenTo(digits, -2).toString()) || (isAllowed && this.used.has(digits.toString()));
    }
    return powers.some((power) => this.used.has(timesTenTo(digits, power).toString()));
  }

  traceOperand(
    operand: Operand,
    { isConstant }: { isConstant: boolean },
  ): { support: Support | null; measure: Measure } {
    const stated = asStated(operand);
    const results = this.agreeingWith(stated);
    const sound = results.filter(isTraced);
    const exact = [...this.inSources(stated, 'exact'), ...sound].filter(({ agreement }) => !agreement.isRounded);
    if (!exact.length && isConstant) return { support: { by: 'constant' }, measure: CONSTANT };
    const found = exact.length ? exact : [...sound, ...this.inSources(stated, 'rounded')];
    const support = found.find((one) => !isFromMessage(one)) ?? found[0] ?? results[0] ?? null;

    const measures = [
      ...found.map((one) => measureOfOperand(stated, one)),
      ...(isConstant || !found.length ? [CONSTANT] : []),
    ];
    const powers = distinct(measures.flatMap((one) => one.powers));
    return { support, measure: { powers, units: distinct(measures.flatMap((one) => one.units)), isConstant } };
  }

  private inSources(stated: Stated, match: 'exact' | 'rounded'): Found[] {
    return this.sources.flatMap((source) => {
      const found: Found[] = [];
      for (const figure of source.candidatesFor(stated, match)) {
        const agreement = agreementOf(stated, figure);
        if (agreement) found.push({ by: 'source', figure, agreement });
        if (found.length === PLACES_TRIED) break;
      }
      return found;
    });
  }

  /** Of the sum that gave this value, or 0. */
  private termsOf(value: Decimal): number {
    const { expression } = this.steps[this.sizes.lastIndexOf(value.toNumber())]?.calculation ?? {};
    return expression?.type === 'sum' ? expression.terms.length : 0;
  }

  private flawOf({ expression, result }: Calculation, operands: Step['operands']): Step['flaw'] {
    if (!operands.every(({ support }) => isTraced(support))) return 'untraced_operand';
    const withSource = operands.filter(({ support }) => support!.by !== 'constant');
    const traced = new Set(withSource.map(({ value }) => value.toString()));
    if (!traced.size) return 'no_traced_operand';
    // A figure may honestly be multiplied by a zero.
    const size = result.abs().toString();
    if (this.constants.has(size) || traced.has(size)) return null;
    return ignores(expression, (value) => traced.has(value.toString())) ? 'no_traced_operand' : null;
  }
}

/** 0.184 for "18.4%" is a fraction. */
function measureOfOperand(stated: Stated, found: Found): Pick<Measure, 'powers' | 'units'> {
  const { digits, units } = found.by === 'source' ? found.figure : found.step.result;
  const isFraction = units.includes(PERCENT) && digits.gt(stated.digits.times(50));
  return { powers: found.agreement.powers, units: isFraction ? [FRACTION] : units };
}
