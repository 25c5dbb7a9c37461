// Saves a small data folder and proofs, made by this version, under lib/testing/releases. Run it once for each
// release that changes a stored format, and never again for that version: later versions must open it as it is.
import { execFileSync, spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { build, install, ROOT } from './steps.mjs';

await install();
await build();
const command = join(ROOT, 'bin/proofrun.mjs');
const target = join(
  ROOT,
  'lib/testing/releases',
  String(execFileSync(process.execPath, [command, '--version'])).trim(),
);
if (existsSync(target)) throw new Error(`${target} exists, and a release's fixture never changes.`);

const data = mkdtempSync(join(tmpdir(), 'proofrun-release-'));
const env = {
  NODE_ENV: process.env.NODE_ENV,
  PATH: process.env.PATH,
  PORT: '0',
  PROOFRUN_DATA_DIR: data,
  PROOFRUN_CONFIG: 'examples/tickets/proofrun.config.json',
};
const server = spawn(process.execPath, [command, 'serve'], { cwd: ROOT, env, stdio: ['ignore', 'pipe', 'ignore'] });
let url = '';
for await (const line of createInterface(server.stdout)) if ((url = /ready at (\S+)/.exec(line)?.[1] ?? '')) break;

/** @type {(path: string, body?: object) => Promise<string>} */
async function ask(path, body) {
  const response = await fetch(
    url + path,
    body && { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) },
  );
  if (!response.ok) throw new Error(await response.text());
  return response.text();
}
/** @type {(path: string, body?: object) => Promise<{ id: string, url: string }>} */
const askJson = async (path, body) => JSON.parse(await ask(path, body));
/** @param {object} request */
const run = (request) => askJson('/api/tasks?wait=true', request);

const sum = { kind: 'calculation_matches', value: '600,000', conclusion: true };
const criteria = [
  sum,
  { kind: 'source_read', value: 'q3-report.md' },
  { kind: 'numbers_supported' },
  { kind: 'quotes_supported' },
];
const verified = await run({
  message: 'Read q3-report.md, and work out 4200000 - 3600000',
  requirements: { criteria },
});
const tasks = [
  verified,
  await run({
    message: 'Calculate 1+1',
    requirements: { criteria: [sum, { kind: 'document_valid', value: 'a.json' }], max_recoveries: 1 },
    rerun_of: verified.id,
  }),
  await run({ message: 'Café 日本語 \u0000', reply_to: verified.id }),
  await run({ message: 'Calculate 2+2', limits: { max_iterations: 1 } }),
  await run(JSON.parse(readFileSync(join(ROOT, 'examples/tickets/fails.json'), 'utf8'))),
];
const share = await askJson(`/api/tasks/${verified.id}/shares`, { detail: 'full' });
const files = {
  'receipt.json': await ask(`/api/tasks/${verified.id}/receipt`),
  'verdict-receipt.json': await ask(`/api/tasks/${verified.id}/receipt?detail=verdict`),
  'report.html': await ask(`/api/tasks/${verified.id}/report.html`),
  'keys.json': await ask('/api/keys'),
};
// Stopped at once, so that the fixture holds a suite that still has runs to make.
const suite = await askJson('/api/suites', {
  tasks: [{ message: 'Calculate 300*2000', requirements: { criteria: [sum] } }],
  trials: 30,
  concurrency: 1,
});
server.kill();
await once(server, 'exit');

mkdirSync(target, { recursive: true });
cpSync(data, join(target, 'data'), { recursive: true, filter: (file) => !/(lock|-wal|-shm)$/.test(file) });
const digestOf = (/** @type {string} */ file) =>
  createHash('sha256')
    .update(readFileSync(join(ROOT, file)))
    .digest('hex');
const migrations = readdirSync(join(ROOT, 'prisma/migrations'), { recursive: true, encoding: 'utf8' })
  .filter((file) => file.endsWith('.sql'))
  .map((file) => `prisma/migrations/${file.replaceAll('\\', '/')}`)
  .map((file) => ({ file, sha256: digestOf(file) }));
const expected = JSON.stringify(
  { migrations, tasks, share_token: share.url.split('/').at(-1), suite: suite.id },
  null,
  2,
);
for (const [name, content] of Object.entries({ ...files, 'expected.json': expected }))
  writeFileSync(join(target, name), content);
rmSync(data, { recursive: true });
