import { readFileSync } from 'node:fs';
import Ajv from 'ajv';
import { format, resolveConfig } from 'prettier';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { packagePath } from '../installation';
import { taskFileJsonSchema } from './schema';

test('the published schema is up to date (`npx vitest run lib/task-files/schema -u` writes it)', async () => {
  const filepath = packagePath('docs/task-file.schema.json');
  const text = await format(JSON.stringify(taskFileJsonSchema()), { ...(await resolveConfig(filepath)), filepath });
  await expect(text).toMatchFileSnapshot(filepath);
});

const example = (path: string): unknown => parse(readFileSync(packagePath(`examples/${path}`), 'utf8'));

test.each([
  ['the example suite', example('suite.yaml'), true],
  ['the example task', example('tickets/passes.json'), true],
  ['a list', [{ message: 'Hello' }], true],
  ['a task that names the schema', { $schema: 'task-file.schema.json', message: 'Hello' }, true],
  ['a misspelt field', { message: 'Hello', requirments: {} }, false],
  ['an unknown kind', { message: 'Hello', requirements: { criteria: [{ kind: 'other' }] } }, false],
  ['no tasks', { tasks: [] }, false],
])('an editor judges %s', (_, content, isValid) => {
  expect(new Ajv().validate(taskFileJsonSchema(), content)).toBe(isValid);
});
