import type Decimal from 'decimal.js';
import { z } from 'zod';
import { typedNumber } from '../../contract/fields';
import type { Caution } from '../../contract/verification';
import { lastCalledTheAnswer } from '../../text/conclusion';
import { isBareNumber, operandsOf, parseExpression, sameExpression } from '../../text/expression';
import { readTypedNumber, roundTo, timesTenTo, type NumberToken } from '../../text/numbers';
import { asciiDigits } from '../../text/numeral';
import { matchAt, textAt, type Span } from '../../text/span';
import { listed, messageOf, shorten } from '../../text/wording';
import { describeCalculation, type Calculation } from '../calculations';
import { CALL_WORDS, neverCalled, neverSucceeded, type CallReason } from '../calls';
import type { Finding, Findings } from '../finding';
import type { Examined } from '../record';
import { criterionOfKind, defineCriterion } from './definition';

const calculation = z.string().superRefine((source, context) => {
  try {
    if (isBareNumber(parseExpression(source))) context.addIssue('A number alone is no calculation.');
  } catch (error) {
    context.addIssue(messageOf(error));
  }
});

const schema = criterionOfKind('calculation_matches', {
  value: typedNumber,
  decimals: z.int().min(0).max(25).optional(),
  expression: calculation.optional(),
  conclusion: z.boolean().optional(),
});
type Criterion = z.infer<typeof schema>;
type Reason =
  | CallReason
  | 'result_differs'
  | 'nothing_calculated'
  | 'expression_differs'
  | 'missing_in_answer'
  | 'not_the_conclusion';

export const calculationMatches = defineCriterion({
  schema,
  guide: {
    title: 'A calculation gives a number',
    proves: 'The calculator really gave this number, and the answer states it.',
    doesNotProve: 'That it was the right calculation for the question.',
  },
  describe: ({ value, conclusion }) =>
    `The calculator gives ${value}, and the answer ${conclusion ? 'concludes with' : 'states'} it`,
  disclosed: ['conclusion'],
  instructions: ({ conclusion }) => [
    'Use the calculator for every calculation, the last step included, and state the result in digits.',
    ...(conclusion ? ['End with a line that starts with "Answer:" and gives the result.'] : []),
  ],
  tools: () => [{ name: 'calculator', use: 'offered' }],
  reasons: {
    not_called: { words: CALL_WORDS.not_called, feedback: () => 'The calculator was not used.' },
    call_failed: { words: CALL_WORDS.call_failed, feedback: () => 'No call of the calculator succeeded.' },
    result_differs: {
      words: CALL_WORDS.result_differs,
      feedback: () => 'The calculator never gave the required result. Call it again, with the whole calculation.',
    },
    nothing_calculated: {
      words: 'Nothing was calculated',
      feedback: () => 'The calculator was handed a finished number. Give it the calculation instead.',
    },
    expression_differs: {
      words: 'Another calculation',
      feedback: () => 'The calculator was not given the required calculation.',
    },
    missing_in_answer: {
      words: 'The answer lacks the number',
      feedback: () => 'Your answer does not state the result. Write it exactly as the calculator gave it.',
    },
    not_the_conclusion: {
      words: 'The answer concludes otherwise',
      feedback: () => 'Your answer does not conclude with the required result.',
    },
  },
  cautions: {
    result_is_operand: 'The result was already among the numbers given to the calculator.',
    scaled: 'A number has the right digits, but another scale, such as “million”.',
    concludes_otherwise: 'The answer mentions the number, but concludes with another.',
    hedged: 'The answer offers more than that one number.',
  },
  check,
});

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

const hasResultAsOperand = ({ expression, result }: Calculation) =>
  operandsOf(expression).some(
    ({ value, percent }) => value.eq(result.abs()) || (percent && timesTenTo(value, -2).eq(result.abs())),
  );

function checkCalculator(criterion: Criterion, target: Target, record: Examined): Finding<Reason> {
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

  const unaided = accepted.filter((calculation) => !hasResultAsOperand(calculation));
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

/** The near misses, and the answer's conclusion if that is asked for or there is no near miss. */
function saidInstead(criterion: Criterion, target: Target, record: Examined): Span[] {
  const near = nearMisses(target, record);
  const concluded = record.conclusion().span;
  if (!concluded || (near.length && !criterion.conclusion)) return near;
  const isAmongThem = near.some(({ start, end }) => start < concluded.end && end > concluded.start);
  return isAmongThem ? near : [concluded, ...near];
}

const FORMULA_BEFORE = /(?<=(\d{1,20} ?[/⁄^] ?|\\[dt]?frac\{(?:[^{}]{0,40}\}\{)?[^{}]{0,40}|√))/y;
const FORMULA_AFTER = / ?[/⁄^] ?\d{1,20}|[⁰¹²³⁴-⁹]{1,9}| ?[¼-¾⅐-⅞π]| \d\d?\/\d\d?/y;
const FRACTION_CLOSES = /[^{}]{0,40}\}(?:\{[^{}]{0,40}\})?/y;

/** A part of a fraction or power is quoted with the rest, or the answer would seem to say "84, which is not 84". */
function withItsFormula(answer: string, { start, end }: Span): Span {
  const before = matchAt(FORMULA_BEFORE, answer, start)?.[1] ?? '';
  const after = matchAt(before.includes('{') ? FRACTION_CLOSES : FORMULA_AFTER, answer, end)?.[0] ?? '';
  return { start: start - before.length, end: end + after.length };
}

/** "45 or 46", "45–50", "45 + 5": the first number is the conclusion, but not all that was said. */
const ALTERNATIVE_FOLLOWS =
  /(?:[^\d\n.]{0,20}\bor (?:maybe |possibly |perhaps )?|[-–]| (?:to|plus|minus|times|[-−x]) | ?(?:[+×*÷]|\\times|\\div) ?)\p{Sc}?\d/uy;

function checkAnswer(criterion: Criterion, target: Target, record: Examined): Finding<Reason> {
  const part = {
    label: 'The answer',
    expected: `${criterion.conclusion ? 'concludes with' : 'states'} ${target.shown}`,
  };
  const written = (span: Span) => shorten(textAt(record.answer, span), 60);
  const writtenWhole = (span: Span) => written(withItsFormula(record.answer, span));
  const stating = record.numbers().tokens.filter(target.isStatedBy);
  const conclusion = record.conclusion();

  if (!stating.length) {
    const instead = saidInstead(criterion, target, record);
    const observed = instead.length ? listed(instead.map(writtenWhole), 3) : 'no number';
    const says = instead.length
      ? `The answer says ${observed}, which is not ${target.shown}.`
      : `The answer does not state ${target.shown}.`;
    return { ...part, failure: 'missing_in_answer', observed, spans: instead, says };
  }

  const concludes = conclusion.token !== null && target.isStatedBy(conclusion.token);
  const concluded = conclusion.span ? writtenWhole(conclusion.span) : 'no number';
  const otherwise = `The answer mentions ${target.shown}, but concludes with ${concluded}.`;
  if (criterion.conclusion && !concludes) {
    return {
      ...part,
      failure: 'not_the_conclusion',
      observed: concluded,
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
  const called = lastCalledTheAnswer(record.answer, record.numbers().tokens);
  if (conclusion.marked && conclusion.span && !concludes) {
    cautions.push({ code: 'concludes_otherwise', message: otherwise });
  } else if (called && !target.isStatedBy(called) && !(conclusion.marked && called.start < spans.at(-1)!.start)) {
    cautions.push({ code: 'concludes_otherwise', message: `The answer also calls ${written(called)} the answer.` });
  }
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

function check(criterion: Criterion, record: Examined): Findings<Reason> {
  const target = targetOf(criterion);
  return [checkCalculator(criterion, target, record), checkAnswer(criterion, target, record)];
}
