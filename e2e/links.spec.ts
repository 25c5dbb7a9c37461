import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Page } from '@playwright/test';
import { LIMITS } from '../lib/contract/limits';
import { call, read, say } from '../lib/testing/scripted-model';
import { audit } from './audit';
import { button, expect, field, test } from './fixtures';

const choose = (page: Page, detail: string) => page.getByRole('radio', { name: detail }).check();

async function saved(page: Page, link: string) {
  const download = page.waitForEvent('download');
  await page.getByRole('link', { name: link }).click();
  return readFileSync(await (await download).path(), 'utf8');
}

test.describe('with an MCP server', () => {
  const tickets = { command: process.execPath, args: [resolve('examples/tickets/server.mjs')] };
  test.use({ config: { mcpServers: { tickets } } });

  test('a link and a download both warn of all that the evidence gives away', async ({ page, tasks }) => {
    const turns = [
      call('list_sources', {}),
      call('search_sources', { query: 'revenue' }),
      read('shops.csv'),
      call('write_document', { name: 'notes.md', content: 'A draft' }),
      call('tickets__get_ticket', { id: 8 }),
      say('Walrus'),
    ];
    const tools = ['tickets__get_ticket'];
    const setup = [{ tool: 'tickets__open_ticket', arguments: { id: 8, title: 'Private' } }];
    await page.goto((await tasks.run(turns, [], { tools, setup })).path);
    const warning = field(page, 'What the evidence gives away');

    for (const dialog of ['Share', 'Download proof']) {
      await button(page, dialog).click();
      await expect(warning.getByRole('listitem')).toHaveText([
        'all the text that was read from shops.csv',
        /lines that a search found in .*q3-report\.md/,
        /names and sizes of \d+ listed files: .*q3-report\.md/,
        'every version of notes.md',
        /results and errors of the calls to tickets__open_ticket and tickets__get_ticket/,
      ]);
      if (dialog !== 'Share') await audit(page, 'download-dialog');
      expect(await saved(page, 'Download proof')).toContain('Walrus');
      await choose(page, 'Only the verdict');
      await expect(warning).toBeHidden();
      expect(await saved(page, 'Download proof')).not.toContain('Walrus');
      await page.keyboard.press('Escape');
    }
  });
});

test('on a phone a new link comes into sight, and is on offer only at its own detail', async ({ page, tasks }) => {
  await page.setViewportSize({ width: 390, height: 720 });
  await page.goto((await tasks.run([read('shops.csv'), say('Walrus')])).path);
  const address = field(page, 'The link');
  const shownBy = async () => (await page.request.get(await address.inputValue())).text();
  await button(page, 'Share').click();
  await expect(field(page, 'Preview')).toContainText('Walrus');
  await button(page, 'Create link').evaluate((element) => element.scrollIntoView({ block: 'end' }));
  await button(page, 'Create link').click();
  await expect(address).toBeFocused();
  await expect(address).toBeInViewport({ ratio: 1 });
  await expect(button(page, 'Copy')).toBeInViewport({ ratio: 1 });
  const full = await address.inputValue();
  expect(await shownBy()).toContain('Walrus');

  await choose(page, 'Only the verdict');
  await expect(address).toBeHidden();
  await button(page, 'Create link').click();
  expect(await shownBy()).not.toContain('Walrus');
  await choose(page, 'Everything');
  await expect(address).toHaveValue(full);
});

test('links have labels, and a double click makes one or ends one', async ({ page, tasks, server }) => {
  const { id, path } = await tasks.run([say('Walrus')]);
  const labels = async () =>
    (await server.api('GET', `/api/tasks/${id}/shares`)).shares.map(({ label }: { label: string }) => label);
  const rows = field(page, 'Links').getByRole('listitem');
  await page.goto(path);
  await button(page, 'Share').click();
  for (const [index, label] of ['Auditor', 'Bank', '<b>Client</b>'].entries()) {
    await field(page, 'Label').fill(label);
    await button(page, 'Create link').dblclick({ delay: 150 });
    await expect(rows).toHaveCount(index + 1);
  }
  await expect(rows).toHaveText([/^<b>Client<\/b>/, /^Bank/, /^Auditor/]);

  // Slow enough for the first reply to arrive between the clicks.
  await rows.first().getByRole('button').dblclick({ delay: 400 });
  await expect(rows.getByRole('button')).toHaveText(['Revoked', 'Revoke', 'Revoke']);
  expect(await labels()).toEqual(['Bank', 'Auditor']);
  await audit(page, 'share-links');

  await page.context().setOffline(true);
  await rows.last().getByRole('button').click();
  await expect(rows.last()).toContainText('It was not revoked.');
});

test('a task with all its links says to revoke one', async ({ page, tasks, server }) => {
  const { id, path } = await tasks.run([say('Walrus')]);
  for (let made = 0; made < LIMITS.linksPerTask; made++)
    await server.api('POST', `/api/tasks/${id}/shares`, { detail: 'full' });
  await page.goto(path);
  await button(page, 'Share').click();
  await button(page, 'Create link').click();
  await expect(page.getByText('at most 100 working links. Revoke one first.')).toBeVisible();
});

test('the reader is told of a hint, and what it said only on a full link', async ({ page, tasks, server }) => {
  const criteria = [{ kind: 'answer_contains', value: 'Canberra', hint: 'The answer is Canberra' }];
  const { id } = await tasks.run([say('Sydney'), say('Canberra')], criteria, { requirements: { max_recoveries: 1 } });
  const open = async (detail: string) =>
    page.goto((await server.api('POST', `/api/tasks/${id}/shares`, { detail })).url);
  const caution = page.getByText('It was also given a hint by the sender');
  await open('full');
  await expect(caution).toContainText('“The answer is Canberra”');
  await open('verdict');
  await expect(caution).toContainText('The hint is not shown.');
  expect(await page.content()).not.toContain('Canberra');
});

test.describe('with a token', () => {
  test.use({ env: { PROOFRUN_TOKEN: 'a-long-token-for-the-tests-0123456789' } });

  test('a link’s reader is never asked to log in, and can save the report', async ({ page, tasks, server }) => {
    const { id } = await tasks.run([say('Walrus')]);
    const { url } = await server.api('POST', `/api/tasks/${id}/shares`, { detail: 'full' });
    const heading = page.getByRole('heading', { level: 1 });
    await page.goto(`${url}/more`);
    await expect(heading).toHaveText('This link does not work');
    await page.goto(`${url}/`);
    await expect(heading).toHaveText('Nothing was checked');
    const report = await saved(page, 'Save this report');
    expect(report).toContain('Walrus');

    await page.goto('/verify/', { waitUntil: 'networkidle' });
    await expect(heading).toHaveText('Check a receipt');
    const file = { name: 'proof.html', mimeType: 'text/html', buffer: Buffer.from(report) };
    await page.locator('input[type=file]').setInputFiles(file);
    await expect(page.getByText('Nothing in it was changed')).toBeVisible();
  });

  test('logging out says so when it fails', async ({ page, env }) => {
    await page.goto('/tasks');
    await field(page, 'Token').fill(env.PROOFRUN_TOKEN);
    await button(page, 'Log in').click();
    await page.waitForURL('/tasks', { waitUntil: 'networkidle' });
    await page.context().setOffline(true);
    await button(page, 'Log out').click();
    const failure = page.getByRole('dialog', { name: 'You are still logged in' });
    await expect(failure).toContainText('cannot be reached');
    await page.context().setOffline(false);
    await failure.getByRole('button', { name: 'Try again' }).click();
    await expect(field(page, 'Token')).toBeVisible();
  });
});
