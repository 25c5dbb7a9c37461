// `npm run bench [-- NAME…]`: builds the product and the benchmark, and runs it.
import { build, install, ROOT, run } from './steps.mjs';

await install();
await build();
const esbuild = await import('esbuild');
const { NODE_BUNDLE } = await import('./bundle.mjs');
// One folder below the root, where the product's code expects to find itself.
const outfile = '.bench/main.mjs';
await esbuild.build({
  absWorkingDir: ROOT,
  entryPoints: ['scripts/bench/main.ts'],
  outfile,
  ...NODE_BUNDLE,
  external: [...NODE_BUNDLE.external, '@playwright/test'],
});
run(process.execPath, [outfile, ...process.argv.slice(2)], {
  CHROMIUM_PATH: (await import('./browser.mjs')).findBrowser() ?? '',
});
