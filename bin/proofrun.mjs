#!/usr/bin/env node
import '../scripts/node-version.mjs';

await import(new URL('../dist/proofrun.mjs', import.meta.url).href);
