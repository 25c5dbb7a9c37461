// `npm run faults -- [--seed 1] [--kills 50] [--sqlite]`: kills the product under load. docs/operations.md has the method.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { build, install, ROOT } from './steps.mjs';

const { values } = parseArgs({
  options: {
    seed: { type: 'string', default: '1' },
    kills: { type: 'string', default: '50' },
    sqlite: { type: 'boolean', default: false },
  },
});
if (!/^\d{1,9}$/.test(values.seed) || !/^[1-9]\d{0,2}$/.test(values.kills)) {
  console.error('--seed takes a whole number, and --kills one from 1 to 999.');
  process.exit(2);
}

/** @returns {Promise<typeof import('../lib/testing/faults/run')>} */
async function loadFaults() {
  // Inside the project, where it finds the packages and the built command.
  const outfile = join(ROOT, 'dist', `faults-${process.pid}.mjs`);
  const esbuild = await import('esbuild');
  const entryPoints = [join(ROOT, 'lib/testing/faults/run.ts')];
  await esbuild.build({ entryPoints, outfile, bundle: true, packages: 'external', format: 'esm', platform: 'node' });
  return import(pathToFileURL(outfile).href).finally(() => rmSync(outfile));
}

await install();
await build();
const { runFaults } = await loadFaults();

/** @type {(() => unknown)[]} */
const cleanUps = [];
/** @param {number} code */
async function finish(code) {
  await Promise.allSettled(cleanUps.map((cleanUp) => cleanUp()));
  process.exit(code);
}
process.on('SIGINT', () => finish(130)).on('SIGTERM', () => finish(143));

const options = { seed: Number(values.seed), kills: Number(values.kills), sqlite: values.sqlite };
const passed = await runFaults(options, cleanUps).catch(console.error);
console.log(passed ? 'Passed.' : 'FAILED.');
await finish(passed ? 0 : 1);
