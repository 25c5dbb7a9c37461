import { readFileSync } from 'node:fs';
import { calculate, call, read, say } from '../lib/testing/scripted-model';
import { audit } from './audit';
import { button, expect, field, outcome, region, test } from './fixtures';

const SUMMARY = '# Summary\n\n## Sales\nThe shops sold 18,450 bicycles, at a margin of 31%.';
const turns = [
  read('q3-report.md'),
  calculate('(4200000 - 3600000) / 3600000'),
  call('write_document', { name: 'summary.md', content: SUMMARY }),
  call('write_document', { name: 'total.json', content: '{"revenue": 4200000}' }),
  say('Revenue was **$4.2M**, up 16.7%. The report says "we do expect the shortage of frames to last".'),
];
const criteria = [
  { kind: 'numbers_supported' },
  { kind: 'quotes_supported' },
  { kind: 'document_valid', value: 'total.json', schema: { properties: { revenue: { type: 'number' } } } },
];

test('a figure leads to its source line, and a changed quote to the nearest passage', async ({ page, tasks }) => {
  await page.goto((await tasks.run(turns, criteria)).path);
  const selected = page.locator(':target');
  await region(page, 'Answer').getByRole('link', { name: '4.2M' }).click();
  await expect(selected).toContainText(/q3-report\.md, line 7.*Revenue was \$4,200,000/);
  await region(page, 'Answer').getByRole('link', { name: '16.7' }).click();
  await expect(selected).toContainText(/calculated.*3600000.*line 7/);
  await expect(field(page, 'summary.md').locator('mark[data-passed=false]')).toHaveText('31%');
  await audit(page, 'task-traces');

  await page.getByRole('button', { name: 'Every quote is in a file' }).click();
  await expect(region(page, 'Criteria').locator('ins').first()).toContainText('not');

  const download = page.waitForEvent('download');
  await page.getByRole('link', { name: 'Download summary.md' }).click();
  expect(readFileSync(await (await download).path(), 'utf8')).toBe(SUMMARY);
});

test('the shared page traces too, and /verify judges a schema in the browser', async ({ page, tasks, server }) => {
  const { id } = await tasks.run(turns, criteria);
  const { url } = await server.api('POST', `/api/tasks/${id}/shares`, { detail: 'full' });
  await page.goto(url);
  await field(page, 'summary.md').getByRole('link', { name: '18,450' }).click();
  await expect(page.locator(':target')).toContainText('The three shops sold 18,450 bicycles');
  await audit(page, 'shared-traces');

  const served = await page.request.get(`/api/tasks/${id}/documents/summary.md`);
  expect([served.headers()['content-disposition'], await served.text()]).toEqual([
    expect.stringMatching(/^attachment/),
    SUMMARY,
  ]);

  const buffer = await (await page.request.get(`${url}/receipt.json`)).body();
  await page.goto('/verify', { waitUntil: 'networkidle' });
  await page.locator('input[type=file]').setInputFiles({ name: 'receipt.json', mimeType: 'application/json', buffer });
  await expect(page.getByText('The verdicts reproduce')).toBeVisible();
});

test('the verdict says what was shown, in the inspector, both kinds of link and the report', async ({
  page,
  tasks,
  server,
}) => {
  const answer = 'The shops sold 18,450 bicycles. Jane Doe said they "expect the shortage of frames to last".';
  const { id, path } = await tasks.run([read('q3-report.md'), say(answer)], criteria.slice(0, 2));
  const line =
    '1 quote is not supported by the source. 1 figure agrees with the source. What the other sentences mean was not checked.';
  await page.goto(path);
  await expect(outcome(page)).toContainText(line);
  await expect(region(page, 'Criteria')).toContainText(/its speaker is not named.*given to Jane Doe.*do not expect/);
  await audit(page, 'task-speaker');

  const full = await server.api('POST', `/api/tasks/${id}/shares`, { detail: 'full' });
  await page.goto(full.url);
  await expect(page.getByText(line)).toBeVisible();
  expect(await (await page.request.get(`${full.url}/report.html`)).text()).toContain(line);

  const verdict = await server.api('POST', `/api/tasks/${id}/shares`, { detail: 'verdict' });
  await page.goto(verdict.url);
  await expect(page.getByText('At least one quote failed the check. No figure failed the check;')).toBeVisible();
  await expect(page.getByText('Jane Doe')).toHaveCount(0);
  await audit(page, 'shared-verdict-line');
});

test('the summary example names the chosen files, one of them new, and runs with no model', async ({ page }) => {
  await page.goto('/');
  await button(page, 'Summarise a file with traced figures').click();
  await page.getByRole('button', { name: 'q3-report.md' }).click();
  const buffer = Buffer.from('We sold 731 frames.');
  await page.locator('input[type=file]').setInputFiles({ name: 'mine.txt', mimeType: 'text/plain', buffer });
  await expect(page.getByRole('button', { name: 'mine.txt', pressed: true })).toBeVisible();
  await audit(page, 'composer-files');
  await button(page, 'Use these files').click();
  await expect(field(page, 'Message')).toHaveValue(/^Read q3-report\.md and mine\.txt,/);
  await expect(page.getByRole('dialog')).toBeHidden();
  await page.keyboard.press('Control+Enter');
  await expect(outcome(page)).toContainText('All 3 criteria passed');
});
