// How likely a claim is to be supported, from the model's view of it and from its words.
import type { Entailment } from './classifier';
import type { NewWords } from './new-words';

export interface Signs extends Entailment {
  words: NewWords;
  /** Its sources are records. A claim about those often sums several up, which the model takes for something new. */
  isOfRecords: boolean;
}

/**
 * A logistic regression, fitted on the claims of a part of RAGTruth (see docs/claims.md). Alone, the model refuses too
 * many faithful answers: it is sure that a long sentence does not follow whenever a part of it is only implied.
 */
const WEIGHTS = {
  base: 3.65,
  entailment: 0.35,
  entailmentOfRecords: 0.15,
  contradiction: -0.36,
  missingWords: -1.37,
  missingName: -0.84,
  length: 0.88,
};

/** RAGTruth's models seldom turn a statement round or merely recombine words, so it cannot teach that these must fail. */
const SURE_CONTRADICTION = 0.9;
const SURE_DENIAL = 0.005;
const SHORT_CLAIM = 6;

const logOdds = (probability: number) => Math.log(Math.max(probability, 1e-5) / Math.max(1 - probability, 1e-5));

export const isContradicted = ({ contradiction }: Entailment): boolean => contradiction > SURE_CONTRADICTION;

/** From 0 to 1. A claim is supported from a half. */
export function scoreOf(signs: Signs): number {
  const { entailment, contradiction, words, isOfRecords } = signs;
  const isSimple = words.missing === 0 || (words.all <= SHORT_CLAIM && !isOfRecords);
  if (isContradicted(signs) || (isSimple && entailment < SURE_DENIAL)) return entailment;
  const sum =
    WEIGHTS.base +
    (isOfRecords ? WEIGHTS.entailmentOfRecords : WEIGHTS.entailment) * logOdds(entailment) +
    WEIGHTS.contradiction * Math.max(0, logOdds(contradiction)) +
    WEIGHTS.missingWords * Math.log(1 + words.missing) +
    (words.hasName ? WEIGHTS.missingName : 0) +
    WEIGHTS.length * Math.log((1 + words.all) / 10);
  return 1 / (1 + Math.exp(-sum));
}
