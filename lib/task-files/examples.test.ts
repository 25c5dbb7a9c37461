import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { packagePath } from '../installation';
import { startProduct } from '../testing/product';
import { readTaskFile } from './read';

test.each(['suite.yaml', 'suite.csv'])('every task of examples/%s is verified with no model', async (name) => {
  const product = await startProduct({ env: { PROOFRUN_SOURCES_DIR: packagePath('examples/sources') } });
  const file = readTaskFile(readFileSync(packagePath(`examples/${name}`)), name);
  expect(file.kind).toBe('suite');
  for (const request of file.kind === 'suite' ? file.request.tasks : []) {
    const { id } = await product.submit(request);
    expect((await product.tasks.ended(id)).status, request.name).toBe('verified');
  }
});
