import { say } from '../lib/testing/scripted-model';
import { audit } from './audit';
import { addCriterion, button, expect, field, outcome, test } from './fixtures';

test('examples cost neither the draft nor its privacy, whatever is ticked or reloaded', async ({ page }) => {
  await page.goto('/');
  await field(page, 'Message').fill('My own words');
  await page.getByLabel('Keep it local').check();
  await button(page, 'A checked calculation').click();
  await expect(page.getByLabel('Keep it local')).toBeChecked();
  await page.getByLabel('Allow one recovery').check();
  await page.reload();
  await button(page, 'No criteria').click();
  await field(page, 'Message').fill('An example, rewritten');

  await button(page, 'Back to my other draft').click();
  await expect(field(page, 'Message')).toHaveValue('My own words');
  await expect(page.getByLabel('Keep it local')).toBeChecked();
  await button(page, 'Back to my other draft').click();
  await expect(field(page, 'Message')).toHaveValue('An example, rewritten');
});

test('a draft, even one with no message, is back after an example was run', async ({ page }) => {
  await page.goto('/');
  await addCriterion(page, 'A calculation gives a number');
  await field(page, 'Expected number').fill('42');
  await button(page, 'A checked calculation').click();
  await button(page, 'Run').click();
  await expect(outcome(page)).toContainText('The criterion passed');
  await page.getByRole('link', { name: 'New task' }).click();
  await expect(field(page, 'Expected number')).toHaveValue('42');
});

test('a run in a second tab leaves the first tab’s draft, which outlasts its tab', async ({ page, context }) => {
  await page.goto('/');
  await field(page, 'Message').fill('Of the first tab');
  const second = await context.newPage();
  await second.goto('/');
  await field(second, 'Message').fill('What is 2+2?');
  await button(second, 'Run').click();
  await expect(outcome(second)).toContainText('Nothing was checked');

  await page.reload();
  await expect(field(page, 'Message')).toHaveValue('Of the first tab');
  await second.getByRole('link', { name: 'New task' }).click();
  await expect(field(second, 'Message')).toHaveValue('');
  await page.close();
  const third = await context.newPage();
  await third.goto('/');
  await expect(field(third, 'Message')).toHaveValue('Of the first tab');
});

test('an abandoned edit of a rerun says so, and can be discarded', async ({ page, tasks }) => {
  const notice = page.getByText('changes that you made earlier');
  await page.goto((await tasks.run([say('Hi')], [], { message: 'As it was' })).path);
  await page.getByRole('link', { name: 'Edit and rerun' }).click();
  await field(page, 'Message').fill('Abandoned');
  await expect(notice).toBeHidden();
  await page.goBack();
  await page.getByRole('link', { name: 'Edit and rerun' }).click();
  await expect(field(page, 'Message')).toHaveValue('Abandoned');
  await expect(notice).toBeVisible();
  await audit(page, 'composer-resumed');

  await button(page, 'Discard the changes').click();
  await expect(field(page, 'Message')).toHaveValue('As it was');
  await page.reload();
  await expect(field(page, 'Message')).toHaveValue('As it was');
  await expect(notice).toBeHidden();
});
