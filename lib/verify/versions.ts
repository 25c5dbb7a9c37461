// Every version of the rules that a receipt can name. A released one is a single file that holds its own copy of every
// package, so no upgrade can change its verdicts. It is loaded only when a receipt needs it.
import type { reverify } from './reverify';
import { VERIFIER_VERSION } from './verify';

export interface Rules {
  reverify: typeof reverify;
}

const VERSIONS = new Map<number, () => Promise<Rules>>([
  [1, () => import('./released/v1.mjs')],
  [VERIFIER_VERSION, () => import('./reverify')],
]);

export const isKnownVersion = (version: number): boolean => VERSIONS.has(version);

export async function loadRules(version: number): Promise<Rules> {
  const load = VERSIONS.get(version);
  if (!load) throw new Error(`There is no version ${version} of the rules.`);
  return load();
}
