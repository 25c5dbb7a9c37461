import { button, expect, field, IS_576, region, test } from './fixtures';

test('the history searches, filters and pages, all in the URL', async ({ page, server }) => {
  const run = (message: string) =>
    server.api('POST', '/api/tasks?wait=true', { message, requirements: { criteria: [IS_576] } });
  await run('The oldest: 192*3');
  for (let number = 0; number < 50; number++) await run(`Walrus ${number} has 1+1`);
  await run('The newest: 288*2');
  const rows = page.getByRole('list', { name: 'Tasks' }).getByRole('listitem');

  await page.goto('/tasks');
  await expect(rows).toHaveCount(50);
  await expect(region(page, 'How many were verified')).toContainText(
    /3%verified: 2 of the last 52 tasks.*Another result50/,
  );
  await button(page, 'Older').click();
  await expect(rows).toHaveText([/Walrus 0/, /The oldest/]);

  await field(page, 'Status').selectOption('verified');
  await expect(rows).toHaveText([/The newest/, /The oldest/]);
  await field(page, 'Search').pressSequentially('OLDEST');
  await expect(page).toHaveURL(/status=verified&q=OLDEST$/);
  await page.reload();
  await expect(rows).toHaveText([/The oldest/]);

  await field(page, 'Search').fill('walrus');
  await button(page, 'Clear the filters').click();
  await expect(field(page, 'Search')).toHaveValue('');
  await rows.filter({ hasText: 'The newest' }).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('The newest: 288*2');
});

test('a chosen theme outlasts a reload', async ({ page }) => {
  await page.goto('/tasks');
  await expect(page.getByText('No tasks yet')).toBeVisible();
  await button(page, 'Theme').click();
  await page.getByRole('menuitemradio', { name: 'Dark' }).click();
  await page.reload();
  await expect(page.locator('body')).toHaveCSS('background-color', 'rgb(10, 10, 11)');
});
