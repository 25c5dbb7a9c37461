// npm runs this before it packs the project or installs it from git, and also after installing the project's own packages.
import { spawnSync } from 'node:child_process';
import { existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './steps.mjs';

const { npm_command: command = '', npm_config_global: global, npm_config_local_prefix: project } = process.env;
const isOwnInstall =
  ['install', 'ci'].includes(command) && global !== 'true' && project && realpathSync(project) === realpathSync(ROOT);

// With --global, npm links its temporary clone into place and unpacks over it, so no build can survive.
if (global === 'true' && process.env._PACOTE_NO_PREPARE_) {
  console.error('npm cannot build a package from git with --global. Pack it first:');
  console.error('  npm pack <git URL>, then npm install --global ./proofrun-<version>.tgz');
  process.exit(1);
}

// `npm start` builds when it needs to, and is itself a cause of such an install.
if (!isOwnInstall) {
  // Standard output belongs to npm: scripts read the tarball's name from it.
  const { status } = spawnSync(process.execPath, [join(ROOT, 'scripts/build.mjs')], { stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
  if (existsSync(join(ROOT, '.next/node_modules'))) {
    console.error('A page or route imports a package that Next.js links to instead of bundling (.next/node_modules).');
    console.error('npm does not pack links. Reach that package through the runtime.');
    process.exit(1);
  }
}
