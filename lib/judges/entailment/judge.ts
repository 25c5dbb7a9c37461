// The built-in judge.
import type { Judgment, SourceText } from '../judgment';
import { passagePicker } from '../passages/picker';
import type { Classifier } from './classifier';

export async function* judgeStatements(
  classifier: Classifier,
  sources: SourceText[],
  statements: string[],
): AsyncGenerator<Judgment> {
  const pick = passagePicker(sources);
  for (const statement of statements) {
    const { premise, excerpts } = pick(statement, 600);
    const { entailment, contradiction } = await classifier.classify(premise, statement);
    const verdict = entailment > 0.5 ? 'supported' : contradiction > 0.5 ? 'contradicted' : 'unsupported';
    yield { verdict, score: entailment, isDoubtful: verdict === 'supported' && entailment < 0.7, passages: excerpts };
  }
}
