// What SQLite's functions make of their arguments. One that is not listed, such as char or random, gives an unknown.
import { chosen, computed, COUNTED, joined, literal, oneOf, tested, UNKNOWN, type Lineage } from './lineage';

type Rule = (inputs: Lineage[], hasFileRows: boolean) => Lineage;

const counts: Rule = (_, hasFileRows) => (hasFileRows ? COUNTED : UNKNOWN);

/** The other arguments are settings, like the 2 of `round(x, 2)`. */
const ofFirst: Rule = (inputs) => computed(inputs.slice(0, 1));

const adds: Rule = (inputs, hasFileRows) =>
  inputs[0]?.value === 1 ? counts(inputs, hasFileRows) : computed(inputs.slice(0, 1));

/** The digits of `%.2f` are settings too. */
const formats: Rule = ([format, ...inputs]) =>
  typeof format?.value === 'string'
    ? joined([literal(format.value.replace(/%%|%[-+ #,!\d.]*[a-z]/gi, '')), ...inputs])
    : UNKNOWN;

const branches: Rule = (inputs) => {
  const isTest = (index: number) => index % 2 === 0 && index < inputs.length - 1;
  return chosen(
    inputs.filter((_, index) => isTest(index)),
    inputs.filter((_, index) => !isTest(index)),
  );
};

const withoutSecond = (inputs: Lineage[]) => inputs.filter((_, index) => index !== 1);

const RULES: [names: string, Rule][] = [
  ['count row_number rank dense_rank percent_rank cume_dist ntile', counts],
  ['sum total', adds],
  ['avg median percentile percentile_cont percentile_disc round trim ltrim rtrim substr substring instr', ofFirst],
  ['abs sign ceil ceiling floor trunc sqrt pow power exp ln log log2 log10 mod length lower upper', computed],
  ['min max coalesce ifnull first_value last_value', oneOf],
  ['nullif nth_value lag lead', (inputs) => oneOf(withoutSecond(inputs))],
  ['iif if', branches],
  ['like glob typeof', tested],
  ['concat concat_ws group_concat string_agg date time datetime julianday unixepoch timediff', joined],
  ['replace', (inputs) => joined(withoutSecond(inputs))],
  ['printf format strftime', formats],
];

const RULE_OF = new Map(RULES.flatMap(([names, rule]) => names.split(' ').map((name) => [name, rule] as const)));

export const resultOf = (name: string, inputs: Lineage[], hasFileRows: boolean): Lineage =>
  RULE_OF.get(name)?.(inputs, hasFileRows) ?? UNKNOWN;
