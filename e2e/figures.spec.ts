import { writeFile } from 'node:fs/promises';
import { pathToFileURL } from 'node:url';
import { call, read, say } from '../lib/testing/scripted-model';
import { guideOf } from '../lib/verify/words';
import { audit } from './audit';
import { addCriterion, expect, field, outcome, test } from './fixtures';

const RELEASE = `# Results for 2025

Sales of frames declined 4% from a year ago. The dividend is payable on November 16, 2025.

(In millions of dollars)

| Segment | 2025 | 2024 |
|---|---|---|
| Freight | 22,314 | 19,188 |
| Rentals | 7,615 | 7,174 |
| Repairs | 9,322 | 9,650 |
`;
const ORDERS = 'region,amount\nNorth,1200.50\nNorth,830.25\nSouth,410.00\n';
const SQL = 'select region, sum(amount) as total from data group by region';
const ANSWER = `- Freight was $7,615 million in 2025.
- Repairs came to $9,322 billion in 2025.
- Sales of frames rose 4%.
- Freight grew by $3,126 million from 2024 to 2025.
- The dividend is payable on December 14, 2025.
- Orders in the North total 2,030.75.`;

const ROWS = {
  '7,615 million': /another row or column.*22,314.*Freight.*release\.md, line 10.*Row “Rentals”, column “2025”/,
  '9,322 billion': /another scale.*9,322 \(in millions\).*Row “Repairs”/,
  '4%': /opposite direction.*declined 4%/,
  '3,126 million': /worked out again.*22,314 − 19,188 = 3,126.*column “2025”.*column “2024”/,
  'December 14, 2025': /no source has this value.*November 16, 2025/,
  '2,030.75': /orders\.csv.*Row “North”.*From the query select region/,
};

test('each figure leads to the source’s, in the inspector, a link and the report', async ({ page, tasks, server }) => {
  test.slow();
  await page.request.put('/api/sources/release.md', { data: RELEASE });
  await page.request.put('/api/sources/orders.csv', { data: ORDERS });
  const turns = [read('release.md'), call('query_table', { path: 'orders.csv', sql: SQL }), say(ANSWER)];
  const { id, path } = await tasks.run(turns, [{ kind: 'numbers_supported' }]);
  const { url } = await server.api('POST', `/api/tasks/${id}/shares`, { detail: 'full' });
  const report = test.info().outputPath('report.html');
  await writeFile(report, await (await page.request.get(`${url}/report.html`)).body());

  for (const [name, address] of Object.entries({ task: path, shared: url, report: pathToFileURL(report).href })) {
    await page.goto(address);
    await expect(page.getByText('4 figures are not supported by the source.')).toBeVisible();
    for (const [figure, row] of Object.entries(ROWS)) {
      await page.getByRole('link', { name: figure, exact: true }).click();
      await expect(page.locator(':target')).toContainText(row);
    }
    await audit(page, `${name}-figures`);
  }
});

test('the composer can let an answer leave its file unnamed', async ({ page, model }) => {
  await page.goto('/');
  await field(page, 'Message').fill('What does q3-report.md say?');
  await addCriterion(page, guideOf('source_read').title);
  await field(page, 'File').fill('q3-report.md');
  await page.keyboard.press('Escape');
  await expect(field(page, 'and the answer names it')).toBeChecked();
  await field(page, 'and the answer names it').uncheck();
  await page.reload();
  await expect(field(page, 'and the answer names it')).not.toBeChecked();
  await audit(page, 'composer-cite');
  await field(page, 'Model').fill(model.script([read('q3-report.md'), say('Sales went well.')]).model);
  await page.keyboard.press('Control+Enter');
  await expect(outcome(page)).toContainText('The criterion passed');
});
