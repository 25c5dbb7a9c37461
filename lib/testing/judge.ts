// The tests' built-in judge: a tiny model (see scripts/make-tiny-judge.py) on the real ONNX Runtime.
import { execFileSync } from 'node:child_process';
import { packagePath } from '../installation';
import { cleanEnv } from './server';
import manifest from './tiny-judge/manifest.json' with { type: 'json' };
import sentences from './tiny-judge/sentences.json' with { type: 'json' };

/** The model knows these sentences and no others. */
export const TINY_JUDGE = {
  repository: manifest.repository,
  revision: manifest.revision,
  /** The text of a source. */
  source: sentences.facts.map(({ source }) => source).join(' '),
  /** Statements that follow from it, that it contradicts, and that it says nothing of. */
  entailed: sentences.facts.map(({ entailed }) => entailed),
  contradicted: sentences.facts.map(({ contradicted }) => contradicted),
  unrelated: sentences.unrelated,
};

let installed: { PROOFRUN_MODELS_DIR: string; PROOFRUN_JUDGE_MANIFEST: string } | undefined;

/** The `env` of a product whose judge is the tiny one, and is there. All tests share its folder, so none may change it. */
export function tinyJudgeEnv() {
  const env = cleanEnv() as NodeJS.ProcessEnv;
  installed ??= JSON.parse(
    execFileSync(process.execPath, [packagePath('scripts/test-judge.mjs')], { env, encoding: 'utf8' }),
  );
  return installed!;
}
