// This copy of Proofrun: its version, and where its files are.
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import manifest from '../package.json' with { type: 'json' };

export const VERSION = manifest.version;

/** This file and the bundles in `dist` are both one folder below it. */
const ROOT = join(dirname(fileURLToPath(import.meta.url)), '..');

export const packagePath = (path: string): string => join(ROOT, path);
