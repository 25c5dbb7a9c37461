import { readdirSync } from 'node:fs';
import nextVitals from 'eslint-config-next/core-web-vitals';
import nextTypescript from 'eslint-config-next/typescript';

/**
 * The source in `files` may import nothing that matches one of `rules`. Tests may.
 * @param {string[]} files
 * @param {{ regex: string, message: string, allowTypeImports?: boolean }[]} rules
 * @param {string[]} [except]
 */
const boundary = (files, rules, except = []) => ({
  files,
  ignores: ['**/*.test.*', 'lib/testing/**', ...except],
  rules: { '@typescript-eslint/no-restricted-imports': ['error', { patterns: rules }] },
});

const noNext = { regex: '^next(/|$)', message: 'In lib, only http imports Next.js.' };
const noPrisma = { regex: '^@prisma/|/generated/', message: 'Only lib/store knows Prisma.' };
const noNode = { regex: '^node:', message: 'This also runs in the browser.' };
const PARTS_OF_LIB = readdirSync(new URL('lib', import.meta.url)).map((name) => name.replace(/\..*/, ''));
/** @param {string[]} allowed */
const ofOursOnly = (...allowed) => ({
  regex: `^((\\.\\./)+|@/lib/)(?!(${allowed.join('|')})(/|$))(${PARTS_OF_LIB.join('|')})(/|$)`,
  message: `Of our code, import only ${allowed.join(', ')}.`,
});
const browserSafe = {
  regex: '^@/lib/(?!(text|contract|verify|client|task-files|receipts)/)',
  message: 'This needs Node.',
  allowTypeImports: true,
};

const config = [
  { ignores: ['.next', '.bench', 'dist', 'lib/store/generated', 'lib/verify/released', 'test-results', 'next-env.d.ts'] },
  ...nextVitals,
  ...nextTypescript,
  { rules: { eqeqeq: 'error', 'no-eval': 'error', 'react/no-danger': 'error' } },
  boundary(['lib/**'], [noNext, noPrisma]),
  boundary(['lib/http/**', 'app/**'], [noPrisma]),
  boundary(['lib/store/**'], [noNext]),
  boundary(
    ['lib/text/**'],
    [noNext, noNode, { regex: '^(\\.\\./|@/)', message: 'lib/text imports nothing else of ours.' }],
  ),
  boundary(
    ['lib/text/*/**'],
    [noNext, noNode, { regex: '^(\\.\\./\\.\\./|@/)', message: 'lib/text imports nothing else of ours.' }],
  ),
  boundary(['lib/contract/**'], [noNext, noNode, ofOursOnly('text')]),
  boundary(['lib/{verify,task-files}/**'], [noNext, noNode, ofOursOnly('text', 'contract')]),
  boundary(['lib/client/**'], [noNext, noNode, ofOursOnly('text', 'contract', 'verify', 'receipts')]),
  boundary(['lib/receipts/**'], [noNext, noNode, ofOursOnly('text', 'contract', 'verify')]),
  boundary(['components/**'], [noNode, noPrisma, browserSafe]),
  boundary(
    ['components/{proof,verdict,markdown}/**'],
    [noNode, noPrisma, browserSafe, { ...noNext, message: 'The report is rendered from this, without Next.js.' }],
  ),
];

export default config;
