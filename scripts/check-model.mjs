// `npm run check:model -- ADDRESS MODEL [options of proofrun run]`: runs 30 tasks on a real model behind an
// OpenAI-compatible address. docs/performance.md has the method.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { bundle, install, ROOT, run } from './steps.mjs';

const [base_url, model, ...options] = process.argv.slice(2);
if (!base_url || !model) {
  console.error('Give an address and a model, as in: npm run check:model -- http://127.0.0.1:8080/v1 granite');
  process.exit(2);
}

await install();
await bundle();

const folder = mkdtempSync(join(tmpdir(), 'proofrun-model-'));
process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
const config = {
  providers: [{ id: 'real', type: 'openai-compatible', base_url }],
  mcpServers: { tickets: { command: process.execPath, args: [join(ROOT, 'examples/tickets/server.mjs')] } },
  // A small computer can need minutes for a turn.
  limits: { max_iterations: 8, timeout_seconds: 900 },
};
writeFileSync(join(folder, 'config.json'), JSON.stringify(config));

run(
  process.execPath,
  ['bin/proofrun.mjs', 'run', 'scripts/check-model/suite.yaml', '--model', `real/${model}`, ...options],
  {
    PROOFRUN_CONFIG: join(folder, 'config.json'),
    PROOFRUN_DATA_DIR: folder,
    PROOFRUN_SOURCES_DIR: join(ROOT, 'scripts/check-model/sources'),
  },
);
