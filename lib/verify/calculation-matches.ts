import type Decimal from 'decimal.js';
import type { CriterionOf } from '../contract/criteria';
import type { Caution } from '../contract/verification';
import { asciiDigits } from '../text/digits';
import { isBareNumber, operandsOf, parseExpression, sameExpression } from '../text/expression';
import { readTypedNumber, roundTo, timesTenTo, type NumberToken } from '../text/numbers';
import { matchAt, textAt, type Span } from '../text/span';
import { listed, shorten } from '../text/wording';
import { describeCalculation, type Calculation } from './calculations';
import { neverCalled, neverSucceeded } from './calls';
import type { Finding, Findings } from './finding';
import type { Examined } from './record';

type Criterion = CriterionOf<'calculation_matches'>;

/** The expected number, and what counts as it. */
function targetOf({ value, decimals }: Criterion) {
  const typed = readTypedNumber(String(value))!;
  const round = (number: Decimal) => (decimals === undefined ? number : roundTo(number, decimals));
  const wanted = round(typed.value);
  const is = (number?: Decimal) => number !== undefined && round(number).eq(wanted);
  return {
    shown: shorten(String(value).trim()),
    digits: wanted.abs().toFixed().replace('.', ''),
    isExactly: (token: NumberToken) => is(token.value),
    isStatedBy: (token: NumberToken) => is(token.value) || is(token.unscaled),
    isResult: (result: Decimal) => is(result) || (typed.percent && is(timesTenTo(result, 2))),
  };
}
type Target = ReturnType<typeof targetOf>;

function checkCalculator(criterion: Criterion, target: Target, record: Examined): Finding {
  const expected = criterion.expression ? `${shorten(criterion.expression)} = ${target.shown}` : target.shown;
  const part = { label: 'The calculator', expected };
  const about = (calculations: Calculation[]) => ({
    ...part,
    observed: listed(calculations.slice(-20).map(describeCalculation).reverse(), 3),
    evidence: calculations.map(({ evidence }) => evidence),
  });

  const calls = record.callsTo('calculator');
  const all = record.calculations();
  if (!calls.length) return { ...part, ...neverCalled('The calculator', record) };
  if (!all.length) return { ...part, ...neverSucceeded('The calculator', calls) };

  const matching = all.filter(({ result }) => target.isResult(result));
  if (!matching.length) {
    const results = listed(all.map(({ result }) => shorten(result.toFixed(), 40)).reverse());
    return { ...about(all), failure: 'result_differs', says: `The calculator gave ${results}, never ${target.shown}.` };
  }
  const worked = matching.filter(({ expression }) => !isBareNumber(expression));
  if (!worked.length) {
    const says = `The calculator was only handed ${target.shown} itself, so it calculated nothing.`;
    return { ...about(matching), failure: 'nothing_calculated', says };
  }
  const required = criterion.expression === undefined ? null : parseExpression(criterion.expression);
  const accepted = worked.filter(({ expression }) => !required || sameExpression(expression, required));
  if (!accepted.length) {
    const says = `The calculator gave ${target.shown} from ${shorten(worked[0]!.source)}, not from ${shorten(criterion.expression!)}.`;
    return { ...about(worked), failure: 'expression_differs', says };
  }

  const unaided = accepted.filter(
    ({ expression, result }) => !operandsOf(expression).some(({ value }) => value.eq(result.abs())),
  );
  const shown = unaided.length ? unaided : accepted;
  const message = `The result was already among the numbers of ${shorten(shown[0]!.source)}.`;
  const cautions = unaided.length ? [] : [{ code: 'result_is_operand', message }];
  return { ...about(shown), cautions, says: `The calculator gave ${describeCalculation(shown[0]!)}.` };
}

/** What holds the expected digits and yet is not the number: 1576, -576, INV576. */
function nearMisses(target: Target, { answer, numbers }: Examined): Span[] {
  const { tokens, compounds, labels } = numbers();
  const holdsDigits = (span: Span) => asciiDigits(textAt(answer, span)).replace(/\D/g, '').includes(target.digits);
  return [tokens, compounds, labels].map((spans) => spans.filter(holdsDigits)).find((spans) => spans.length) ?? [];
}

const ALTERNATIVE_FOLLOWS = /[^\d\n.]{0,20}\bor (?:maybe |possibly |perhaps )?\p{Sc}?\d/uy;

function checkAnswer(criterion: Criterion, target: Target, record: Examined): Finding {
  const part = {
    label: 'The answer',
    expected: `${criterion.conclusion ? 'concludes with' : 'states'} ${target.shown}`,
  };
  const written = (span: Span) => shorten(textAt(record.answer, span), 60);
  const stating = record.numbers().tokens.filter(target.isStatedBy);
  const conclusion = record.conclusion();

  if (!stating.length) {
    const near = nearMisses(target, record);
    const spans = near.length || !conclusion.span ? near : [conclusion.span];
    const observed = spans.length ? listed(spans.map(written), 3) : 'no number';
    const says = spans.length
      ? `The answer says ${observed}, which is not ${target.shown}.`
      : `The answer does not state ${target.shown}.`;
    return { ...part, failure: 'missing_in_answer', observed, spans, says };
  }

  const concludes = conclusion.token !== null && target.isStatedBy(conclusion.token);
  const otherwise = `The answer mentions ${target.shown}, but concludes with ${conclusion.span ? written(conclusion.span) : 'no number'}.`;
  if (criterion.conclusion && !concludes) {
    const observed = conclusion.span ? written(conclusion.span) : 'no number';
    return {
      ...part,
      failure: 'not_the_conclusion',
      observed,
      spans: conclusion.span ? [conclusion.span] : stating,
      says: otherwise,
    };
  }

  const candidates = criterion.conclusion ? [conclusion.token!] : stating;
  const exact = candidates.filter(target.isExactly);
  const spans = exact.length ? exact : candidates;
  const observed = written(spans[0]!);
  const cautions: Caution[] = [];
  if (!exact.length)
    cautions.push({ code: 'scaled', message: `The answer says ${observed}; only its digits are ${target.shown}.` });
  if (conclusion.marked && conclusion.span && !concludes)
    cautions.push({ code: 'concludes_otherwise', message: otherwise });
  if (concludes && matchAt(ALTERNATIVE_FOLLOWS, record.answer, conclusion.span!.end)) {
    cautions.push({ code: 'hedged', message: `The answer offers another number beside ${observed}.` });
  }
  return {
    ...part,
    observed,
    spans,
    cautions,
    says: `The answer ${criterion.conclusion ? 'concludes with' : 'states'} ${observed}.`,
  };
}

export function checkCalculationMatches(criterion: Criterion, record: Examined): Findings {
  const target = targetOf(criterion);
  return [checkCalculator(criterion, target, record), checkAnswer(criterion, target, record)];
}
