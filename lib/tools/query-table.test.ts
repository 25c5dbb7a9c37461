import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { startProduct } from '../testing/product';
import { call, say } from '../testing/scripted-model';

const ORDERS = 'Region;Amount\nNorth;0,10\nNorth;0,20\nSouth;5,00\n';
const query = (sql: string, path = 'orders.csv') => call('query_table', { path, sql });

test('a query is recorded with its file’s digest, told to the model, and counts as a read', async () => {
  const product = await startProduct({ sources: { 'orders.csv': ORDERS } });
  const criteria = [{ kind: 'source_read', value: 'orders.csv', complete: true, cite: false }];
  const { task, requests } = await product.run(
    [query("select sum(Amount) as total from data where Region = 'North'"), say('They came to 0.30.')],
    { requirements: { workflow: 'calculation', criteria } },
  );
  expect(task.status).toBe('verified');
  expect(task.evidence[0].output).toMatchObject({
    path: 'orders.csv',
    sha256: createHash('sha256').update(ORDERS).digest('hex'),
    columns: ['total'],
    rows: [[0.3]],
  });
  expect(requests[1].messages.at(-1).content).toContain('{"columns":["total"],"rows":[[0.3]]}');
  expect(task.plan!.instructions).not.toContain('which file');
});

test.each([
  ['../orders.csv', 'outside the sources folder'],
  ['.hidden.csv', 'hidden file'],
  ['order.csv', 'orders.csv'],
  ['notes.md', 'notes.md is not a CSV, TSV or XLSX file.'],
  ['', 'is a folder'],
])('the path %j is a failed call', async (path, error) => {
  const product = await startProduct({ sources: { 'orders.csv': ORDERS, '.hidden.csv': ORDERS, 'notes.md': 'Hi' } });
  const { task } = await product.run([query('select * from data', path), say('Done.')]);
  expect(task.evidence[0]).toMatchObject({ ok: false, error: expect.stringContaining(error) });
});
