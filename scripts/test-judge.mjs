// Puts the tests' tiny judge and the real ONNX Runtime into a cache, once, and prints the variables that lead there.
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, join } from 'node:path';
import { ROOT } from './steps.mjs';

const variables = {
  PROOFRUN_MODELS_DIR: join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'proofrun/test-models'),
  PROOFRUN_JUDGE_MANIFEST: join(ROOT, 'lib/testing/tiny-judge/manifest.json'),
};

const { repository, revision, files } = JSON.parse(readFileSync(variables.PROOFRUN_JUDGE_MANIFEST, 'utf8'));
for (const { name } of files) {
  const from = join(ROOT, 'lib/testing/tiny-judge/model', name);
  const to = join(variables.PROOFRUN_MODELS_DIR, `${basename(repository)}-${revision.slice(0, 7)}`, name);
  // Another test may be reading it.
  if (!existsSync(to) || !readFileSync(to).equals(readFileSync(from))) cpSync(from, to);
}

execFileSync(process.execPath, [join(ROOT, 'bin/proofrun.mjs'), 'judge', 'download'], {
  env: { ...process.env, ...variables },
  stdio: ['ignore', 'ignore', 'inherit'],
});
console.log(JSON.stringify(variables));
