import { ESLint } from 'eslint';
import { expect, test } from 'vitest';

const eslint = new ESLint();

test.each([
  ['lib/store/a.ts', "export * from '../suites/suites';", 1],
  ['lib/tools/mcp/a.ts', "export type { Run } from '../../run/run';", 1],
  ['lib/verify/a.ts', "export const load = () => import('../models/models');", 1],
  ['lib/logger.ts', "export * from './runtime';", 1],
  ['lib/contract/a.ts', "export * from 'node:fs';", 1],
  ['components/a.ts', "export * from '@/lib/store/store';", 1],
  ['lib/run/a.ts', "export * from '../tools/toolbox';", 0],
  ['lib/models/providers/a.ts', "export * from '../tools';", 0],
])('in %s, the linter holds the order of folders against %s', async (filePath, code, errors) => {
  const [{ errorCount }] = await eslint.lintText(code, { filePath });
  expect(errorCount).toBe(errors);
});
