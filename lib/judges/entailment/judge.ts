// The built-in judge.
import type { Judgment, SourceText } from '../judgment';
import { withClockTimes } from '../passages/clock';
import { asPicked, pickUnits } from '../passages/picker';
import { SourceIndex, type Indexed } from '../passages/source-index';
import type { Classifier, Entailment } from './classifier';
import { conflictingFlag } from './flag-conflicts';
import { newWordsIn } from './new-words';
import { isContradicted, scoreOf } from './score';

type Model = Pick<Classifier, 'classify'>;

/** The characters of a premise. The time that the model takes grows with them. */
const USUAL = 450;
const WIDE = 1200;
const BEST_ALONE = 1;

const SUPPORTED = 0.5;
const DOUBTFUL_BELOW = 0.65;

const UNSUPPORTED = { verdict: 'unsupported', score: 0, isDoubtful: false } as const;

function judgmentOf(score: number, view: Entailment, units: Indexed[]): Judgment {
  const passages = asPicked(units).excerpts;
  if (score >= SUPPORTED) return { verdict: 'supported', score, isDoubtful: score < DOUBTFUL_BELOW, passages };
  return { ...UNSUPPORTED, ...(isContradicted(view) && { verdict: 'contradicted' }), score, passages };
}

async function judge(model: Model, index: SourceIndex, statement: string): Promise<Judgment> {
  let units = pickUnits(index, statement, USUAL);
  if (!units.length) return { ...UNSUPPORTED, passages: [] };
  const conflict = await conflictingFlag(model, statement, index, units);
  if (conflict) {
    const verdict = conflict.flag!.value === null ? 'unsupported' : 'contradicted';
    return { ...UNSUPPORTED, verdict, passages: asPicked([conflict]).excerpts };
  }

  const signs = {
    words: newWordsIn(statement, index, units),
    isOfRecords: units.every(({ item }) => item !== undefined),
  };
  const asked = new Set([asPicked(units).premise]);
  let view = await model.classify(asPicked(units).premise, statement);
  // A second look must be taken before a claim fails. A passage beside the right one can seem to contradict it, and a
  // claim may sum up more than the first premise had room for.
  for (const characters of [BEST_ALONE, WIDE]) {
    if (scoreOf({ ...view, ...signs }) >= SUPPORTED) break;
    const others = pickUnits(index, statement, characters);
    const { premise } = asPicked(others);
    const mayHelp = characters === WIDE ? !signs.isOfRecords : view.contradiction > 0.5;
    if (!mayHelp || asked.has(premise)) continue;
    asked.add(premise);
    const second = await model.classify(premise, statement);
    if (second.entailment > view.entailment) units = others;
    view = {
      entailment: Math.max(view.entailment, second.entailment),
      contradiction: Math.min(view.contradiction, second.contradiction),
    };
  }
  return judgmentOf(scoreOf({ ...view, ...signs }), view, units);
}

export async function* judgeStatements(
  model: Model,
  sources: SourceText[],
  statements: string[],
): AsyncGenerator<Judgment> {
  const index = new SourceIndex(sources);
  for (const statement of statements) yield await judge(model, index, withClockTimes(statement));
}
