import { readdirSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { expect, test } from 'vitest';
import { packagePath } from '../installation';
import { openApiDocument } from './openapi';
import { ROUTES } from './routes';

test('ROUTES lists exactly the routes and methods under app', async () => {
  const files = readdirSync(packagePath('app'), { recursive: true, encoding: 'utf8' }).filter(
    (file) => basename(file) === 'route.ts' && !file.includes('[...unknown]'),
  );
  const served = [];
  for (const file of files) {
    const path = dirname(file)
      .replaceAll('\\', '/')
      .replace(/\[(?:\.{3})?(\w+)\]/g, '{$1}');
    const exported = Object.keys(await import(packagePath(`app/${file}`)));
    served.push(...exported.filter((name) => /^[A-Z]+$/.test(name)).map((method) => `${method} /${path}`));
  }
  expect(Object.keys(ROUTES).sort()).toEqual(served.sort());
});

test('the OpenAPI document describes each of them', () => {
  const described = Object.entries(openApiDocument('1').paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => `${method.toUpperCase()} ${path}`),
  );
  expect(described.sort()).toEqual(Object.keys(ROUTES).sort());
});
