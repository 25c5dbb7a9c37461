import type { Page } from '@playwright/test';
import { startGuardedMcp } from '../lib/testing/guarded-mcp';
import { audit } from './audit';
import { button, expect, field, region, test } from './fixtures';

const card = (page: Page) => page.getByRole('listitem', { name: 'notes' });
const cardButton = (page: Page, name: string) => card(page).getByRole('button', { name, exact: true });

let notes: Awaited<ReturnType<typeof startGuardedMcp>>;
test.afterEach(() => notes.stop());

async function fillServer(page: Page, name: string) {
  await button(page, 'Add a server').click();
  await field(page, 'Name').fill(name);
  await field(page, 'Address').fill(notes.url);
}

test('a server is added with a key, tested, changed and removed', async ({ page }) => {
  notes = await startGuardedMcp({ key: 'the-right-key' });
  await page.goto('/models');
  await fillServer(page, 'my notes');
  await field(page, 'Key (optional)').fill('the-wrong-key');
  await button(page, 'Add').click();
  await expect(page.getByRole('dialog')).toContainText('A name is made of');
  await audit(page, 'mcp-add');
  await field(page, 'Name').fill('notes');
  await button(page, 'Add').dblclick();
  await expect(card(page)).toContainText(/Needs access.*Key stored.*401/);
  expect(await page.content()).not.toContain('the-wrong-key');

  await cardButton(page, 'Change').click();
  await field(page, 'New key (optional)').fill('the-right-key');
  await button(page, 'Save').click();
  await cardButton(page, 'Test').click();
  await expect(card(page)).toContainText(/Reachable.*It works.*1 tool/);

  await page.reload();
  await cardButton(page, 'Remove').click();
  await button(page, 'Remove the server').click();
  await expect(region(page, 'MCP servers')).toContainText('No MCP servers');
});

test.describe('with a token', () => {
  test.use({ env: { PROOFRUN_TOKEN: 'a-token-that-is-long-enough' } });

  test('the browser signs in at another site, and comes back still logged in', async ({ page, server }) => {
    notes = await startGuardedMcp();
    await page.request.post('/api/session', { data: { token: server.env.PROOFRUN_TOKEN } });
    await page.goto('/models');
    await fillServer(page, 'notes');
    await button(page, 'Add').click();
    await expect(card(page)).toContainText('Needs access');
    await audit(page, 'mcp-needs-sign-in');
    await cardButton(page, 'Use a client ID').click();
    await expect(field(page, 'Redirect address')).toHaveText(`${server.url}/models/signed-in`);
    await audit(page, 'mcp-client-id');
    await page.keyboard.press('Escape');

    await cardButton(page, 'Sign in').click();
    await expect(page.getByRole('link', { name: 'Deny' })).toBeVisible();
    await page.goBack();
    await cardButton(page, 'Sign in').click();
    await page.getByRole('link', { name: 'Deny' }).click();
    await expect(page.getByRole('main')).toContainText('access was not allowed');
    await audit(page, 'mcp-not-signed-in');
    await page.getByRole('link', { name: 'Back to Models' }).click();

    await cardButton(page, 'Sign in').click();
    await page.getByRole('link', { name: 'Allow' }).click();
    await expect(card(page)).toContainText(/Reachable.*Signed in.*1 tool/);
    await audit(page, 'mcp-signed-in');

    await cardButton(page, 'Sign out').click();
    await button(page, 'End the sign-in').click();
    await expect(card(page)).toContainText('Needs access');
  });
});
