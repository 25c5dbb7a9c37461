import type { Page } from '@playwright/test';
import { read, say } from '../lib/testing/scripted-model';
import { button, expect, field, outcome, region, test } from './fixtures';

const link = (page: Page, name: string) => page.getByRole('link', { name });
const title = (page: Page) => page.getByRole('heading', { level: 1 });

async function deleteIt(page: Page) {
  await button(page, 'Delete').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).dblclick();
}

test('a delete returns to the history with its filters, and Back does not show the task', async ({ page, tasks }) => {
  for (const message of ['Walrus one', 'Walrus two', 'Otter']) await tasks.run([say('Hi')], [], { message });
  await page.goto('/tasks?status=unverified&q=walrus');
  await link(page, 'Walrus one').click();
  await link(page, 'Edit and rerun').click();
  await link(page, 'the original').click();
  await deleteIt(page);
  await expect(page).toHaveURL('/tasks?status=unverified&q=walrus');
  await expect(field(page, 'Tasks').getByRole('listitem')).toHaveText([/Walrus two/]);

  await page.goBack();
  await expect(page.getByText('Could not find the original task')).toBeVisible();
  await page.goBack();
  await expect(page.getByText('Could not find the task')).toBeVisible();
  await expect(outcome(page)).toBeHidden();
});

test('Back shows neither a deleted suite nor its runs', async ({ page, server }) => {
  const { id } = await server.api('POST', '/api/suites', { name: 'Sums', tasks: [{ message: 'Calculate 1+1' }] });
  await page.goto(`/suites/${id}`);
  await expect(button(page, 'Delete')).toBeVisible();
  await link(page, 'History').click();
  await field(page, 'Tasks').getByRole('link').click();
  await link(page, 'Trial 1 in a suite').click();
  await expect(title(page)).toHaveText('Sums');
  await deleteIt(page);
  await expect(page).toHaveURL('/suites');

  for (const words of ['Could not find the task', 'No tasks yet', 'Could not find the suite']) {
    await page.goBack();
    await expect(page.getByText(words)).toBeVisible();
  }
});

test('Back does not show what was deleted elsewhere', async ({ page, server, tasks }) => {
  const task = await tasks.run([say('Hi')]);
  const suite = await server.api('POST', '/api/suites', { tasks: [{ message: 'Calculate 1+1' }] });
  for (const [what, path] of [
    ['task', task.path],
    ['suite', `/suites/${suite.id}`],
  ]) {
    await page.goto(path);
    await expect(button(page, 'Delete')).toBeVisible();
    await link(page, 'Sources').click();
    await expect(title(page)).toHaveText('Sources');
    await server.api('DELETE', `/api${path}`);
    await page.goBack();
    await expect(page.getByText(`Could not find the ${what}`)).toBeVisible();
  }
});

test('Back works after a click on a traced figure', async ({ page, tasks }) => {
  const turns = [read('q3-report.md'), say('The shops sold 18,450 bicycles.')];
  await tasks.run(turns, [{ kind: 'numbers_supported' }], { message: 'Bicycles' });
  await page.goto('/tasks');
  await link(page, 'Bicycles').click();
  await region(page, 'Answer').getByRole('link', { name: '18,450' }).click();
  await expect(page.locator(':target')).toContainText('q3-report.md');
  await link(page, 'Sources').click();
  await expect(title(page)).toHaveText('Sources');

  for (const heading of ['Bicycles', 'History']) {
    await page.goBack();
    await expect(title(page)).toHaveText(heading);
  }
});

test('the skip link skips, and Back works after it', async ({ page }) => {
  await page.goto('/tasks');
  await expect(page.getByText('No tasks yet')).toBeVisible();
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await page.keyboard.press('Tab');
  await expect(field(page, 'Search')).toBeFocused();
  await link(page, 'Sources').click();
  await expect(title(page)).toHaveText('Sources');
  await page.goBack();
  await expect(title(page)).toHaveText('History');
});
