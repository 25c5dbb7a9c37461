// Whether a claim asserts what a record has as false, denies what it has as true, or does either of what it has as null.
import { flagInWords } from '../passages/flags';
import type { Indexed, SourceIndex } from '../passages/source-index';
import { stemsOf } from '../passages/words';
import type { Classifier } from './classifier';

const SURE = 0.9;
const NEGATION = /\b(?:no|not|without|lacks?|false|unavailable|nor)\b|n['’]t/i;

/** Here the claim is the premise: the model is asked what it says of the field. */
export async function conflictingFlag(
  classifier: Pick<Classifier, 'classify'>,
  statement: string,
  index: SourceIndex,
  picked: Indexed[],
): Promise<Indexed | undefined> {
  for (const unit of picked) {
    const { flag } = unit;
    if (!flag || (flag.value === true && !NEGATION.test(statement))) continue;
    const { entailment, contradiction } = await classifier.classify(statement, flagInWords({ ...flag, value: true }));
    const isInText = stemsOf(flag.name)
      .slice(-2)
      .every((stem) => index.unitsWith(stem).length > 0);
    // What the field lacks, a text beside it may still say.
    if (entailment > SURE && flag.value !== true && !isInText) return unit;
    if (contradiction > SURE && flag.value !== false) return unit;
  }
  return undefined;
}
