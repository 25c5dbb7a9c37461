import { fileURLToPath } from 'node:url';

/** A path in the package. This file and the bundles in `dist` are both one folder below its root. */
export const packagePath = (path: string): string => fileURLToPath(new URL(`../${path}`, import.meta.url));
