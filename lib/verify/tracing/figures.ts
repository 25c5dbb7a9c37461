// The numbers that need a trace, and the values that each may stand for.
import type Decimal from 'decimal.js';
import type { Operand } from '../../text/expression';
import { readNumbers, readTypedNumber, timesTenTo, type NumberToken } from '../../text/numbers';
import { matchAt, spanOf, textAt, type Span } from '../../text/span';
import { cellsApart } from './cells';
import { declaredScales, POINT_GROUPED, sharedScale, usesDecimalComma } from './conventions';
import type { Writing } from './report';

/** One value that a figure may stand for. */
export interface PossibleValue {
  /** Without its sign. */
  value: Decimal;
  /** The decimal places shown, to which a value may have been rounded. */
  places: number;
  /** 31% is the `percent` 31 and the `ratio` 0.31; 4.2 million is `scaled`; 3rd is an `ordinal`. */
  form: 'plain' | 'ordinal' | 'money' | 'percent' | 'ratio' | 'scaled';
  /** The scales that a heading or a range gives to these digits. */
  implied?: readonly number[];
}

export interface Figure {
  text: string;
  span: Span;
  document: string | null;
  values: PossibleValue[];
  /** It stands in a fraction or a power. It is no token, so it needs no trace. */
  inFormula: boolean;
}

const shifted = ({ value, places }: PossibleValue, power: number, form: PossibleValue['form']): PossibleValue => ({
  value: timesTenTo(value, power),
  places: places - power,
  form,
});

const asPercent = (written: PossibleValue): PossibleValue[] => [
  { ...written, form: 'percent' },
  shifted(written, -2, 'ratio'),
];

export function valuesOfOperand({ value, percent }: Operand): PossibleValue[] {
  const written: PossibleValue = { value, places: value.decimalPlaces(), form: 'plain' };
  return percent ? asPercent(written) : [written];
}

const CURRENCY_BEFORE = /(?<=\p{Sc} ?)/uy;
const POINTS = /[*_]{0,3} ?(?:percentage[ -]points?|pp)\b/iy;
const ORDINAL_ENDING = /(?:st|nd|rd|th)\b/iy;
const PERCENT_SIGN = /\\?[%％]/y;

export function figuresIn({ document, format, content }: Writing): Figure[] {
  const { text, toSource } = cellsApart(content, format);
  const scalesAt = declaredScales(text, format === 'csv');
  const european = usesDecimalComma(text);

  function valuesOf(token: NumberToken): PossibleValue[] {
    const isMoney = matchAt(CURRENCY_BEFORE, text, token.start);
    const written: PossibleValue = {
      value: token.value.abs(),
      places: token.places,
      form: isMoney ? 'money' : 'plain',
    };
    if (matchAt(ORDINAL_ENDING, text, token.end)) return [{ ...written, form: 'ordinal' }];
    if (token.percent || matchAt(POINTS, text, token.end)) return asPercent(written);
    const isGrouped = european && POINT_GROUPED.test(textAt(text, token).split(/\s/)[0]!);
    const form = token.unscaled ? 'scaled' : written.form;
    const grouped = isGrouped ? [shifted(written, 3, form)] : [];
    if (token.unscaled) return [{ ...written, form }, ...grouped];
    const shared = token.ifScaled
      ? token.ifScaled.e - token.value.e
      : sharedScale(text, written.value.toNumber(), token.end);
    const implied = shared ? [shared] : scalesAt(token.start);
    return [{ ...written, implied }, ...grouped, ...implied.map((power) => shifted(written, power, 'scaled'))];
  }

  function figureOf(token: NumberToken, { inFormula }: Pick<Figure, 'inFormula'>): Figure {
    const end = token.end + (matchAt(PERCENT_SIGN, text, token.end)?.[0].length ?? 0);
    const span = spanOf(toSource({ start: token.start, end }));
    return { text: textAt(content, span), span, document, values: valuesOf(token), inFormula };
  }

  const { tokens, compounds } = readNumbers(text);
  const inFormulas = compounds.flatMap((span) => {
    const token = readTypedNumber(textAt(text, span));
    return token ? figureOf({ ...token, ...span }, { inFormula: true }) : [];
  });
  return [...tokens.map((token) => figureOf(token, { inFormula: false })), ...inFormulas];
}
