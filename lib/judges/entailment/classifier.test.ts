import { createRequire } from 'node:module';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { tinyJudgeEnv } from '../../testing/judge';
import reference from '../../testing/tiny-judge/reference.json' with { type: 'json' };
import { readJudgeSetup } from '../builtin/setup';
import { loadClassifier } from './classifier';

test.each(reference)('gives transformers’ own logits for a pair of $tokens tokens', async (pair) => {
  const { modelFolder, runtimeFolder } = readJudgeSetup(tinyJudgeEnv());
  const classifier = await loadClassifier(
    modelFolder,
    createRequire(join(runtimeFolder, 'index.js'))('onnxruntime-node'),
  );
  onTestFinished(() => classifier.release());
  const tokens = classifier.tokensOf(pair.premise, pair.hypothesis);
  expect(tokens).toHaveLength(pair.tokens);
  expect(await classifier.logitsOf(tokens)).toEqual(pair.logits.map((logit) => expect.closeTo(logit, 4)));
});
