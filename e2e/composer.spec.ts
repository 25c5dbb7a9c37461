import { EXAMPLES } from '../components/composer/examples';
import { STATUS_WORDS } from '../lib/contract/words';
import { calculate, say } from '../lib/testing/scripted-model';
import { addCriterion, button, expect, field, IS_576, outcome, region, SUM, test } from './fixtures';

test('a newcomer goes from the composer to a verdict, with no model', async ({ page }) => {
  await page.goto('/');
  await field(page, 'Message').fill(`Calculate ${SUM} using the calculator`);
  await addCriterion(page, 'A calculation gives a number');
  await expect(field(page, 'Expected number')).toBeFocused();
  await expect(page.getByLabel('as its conclusion')).toBeChecked();
  await page.keyboard.type('576');
  await page.keyboard.press('Control+Enter');

  await expect(outcome(page)).toContainText(`The calculator gave ${SUM} = 576. The answer concludes with 576.`);
  await expect(page.getByText('Verified', { exact: true })).toBeVisible();
  await expect(page.getByText('builtin/rules (not a language model)')).toBeVisible();
  await expect(region(page, 'Answer').locator('mark')).toHaveText('576');
  await page.getByRole('link', { name: 'New task' }).click();
  await expect(field(page, 'Message')).toHaveValue('');
});

test('every example ends as it says', async ({ page }) => {
  for (const { title, ends } of EXAMPLES) {
    await page.goto('/');
    await button(page, title).click();
    await button(page, 'Run').click();
    await expect(page.locator('main header').getByText(STATUS_WORDS[ends])).toBeVisible();
  }
});

test('an example does not cost the draft, and nor does a reload', async ({ page }) => {
  await page.goto('/');
  await field(page, 'Message').fill('My own words');
  await button(page, 'A checked calculation').click();
  await button(page, 'No criteria').click();
  await button(page, 'Back to my draft').click();
  await page.reload();
  await expect(field(page, 'Message')).toHaveValue('My own words');
});

test('errors appear at their field, from the page and from the server', async ({ page }) => {
  await page.goto('/');
  await addCriterion(page, 'A calculation gives a number');
  await field(page, 'Expected number').fill('many');
  await expect(field(page, 'Expected number')).toHaveAccessibleDescription(/must be one number/);
  await button(page, 'Run').click();
  await expect(field(page, 'Message')).toHaveAccessibleDescription('This cannot be blank.');
  await expect(field(page, 'Message')).toBeFocused();

  await field(page, 'Message').fill('1+1');
  await field(page, 'Expected number').fill('2');
  await field(page, 'Model').fill('hosted/big');
  await page.getByLabel('Keep it local').check();
  await button(page, 'Run').click();
  await expect(field(page, 'Model')).toHaveAccessibleDescription(/is remote/);
  await expect(field(page, 'Message')).toHaveValue('1+1');
});

test('the form and the JSON view edit one request', async ({ page, context, server }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await page.goto('/');
  await field(page, 'Message').fill("It's 2+2");
  await addCriterion(page, 'A tool is used successfully');
  await field(page, 'Tool').fill('calc');
  await page.getByRole('option', { name: 'calculator' }).click();
  await button(page, 'More options').click();
  await button(page, 'Add a value').first().click();
  await field(page, 'Name 1').fill('expression');
  await field(page, 'Value 1').fill('2+2');

  await page.getByRole('tab', { name: 'JSON' }).click();
  const json = field(page, 'The request as JSON');
  const criteria = [{ kind: 'tool_succeeded', value: 'calculator', arguments: { expression: '2+2' } }];
  expect(JSON.parse(await json.inputValue())).toEqual({ message: "It's 2+2", requirements: { criteria } });
  await button(page, 'Copy as curl').click();
  const curl = await page.evaluate(() => navigator.clipboard.readText());
  expect(curl).toContain(`curl '${server.url}/api/tasks?wait=true'`);
  expect(curl).toContain(String.raw`It'\''s 2+2`);

  await json.fill('{"message": "Unfinished');
  await page.reload();
  await expect(json).toHaveAccessibleDescription(/not valid JSON/);
  await json.fill(JSON.stringify({ message: 'Hi', requirments: {}, requirements: { criteria: [IS_576] } }));
  await page.getByRole('tab', { name: 'Form' }).click();
  await expect(field(page, 'Expected number')).toHaveValue('576');
  await expect(page.getByText('Did you mean “requirements”?')).toBeVisible();
});

test('it offers to name a required file in the message', async ({ page }) => {
  await page.goto('/');
  await field(page, 'Message').fill('Which shop sold most?');
  await addCriterion(page, 'A file is read and named');
  await field(page, 'File').fill('shops.csv');
  await page.keyboard.press('Tab');
  await button(page, 'Add it to the message').click();
  await expect(field(page, 'Message')).toHaveValue('Which shop sold most?\nRead shops.csv.');
  await expect(button(page, 'Add it to the message')).toBeHidden();
});

test('edit and rerun makes a new task that names the first', async ({ page, tasks }) => {
  const first = await tasks.run([calculate(SUM), say('1576')], [IS_576]);
  await page.goto(first.path);
  await page.getByRole('link', { name: 'Edit and rerun' }).click();
  await expect(field(page, 'Expected number')).toHaveValue('576');
  await field(page, 'Model').fill('builtin/rules');
  await page.keyboard.press('Control+Enter');
  await expect(outcome(page)).toContainText('The criterion passed');
  await expect(page.getByRole('link', { name: 'Rerun of an earlier task' })).toHaveAttribute('href', first.path);
});

test('when the server is down the page says so, keeps the draft, and recovers', async ({ page, server }) => {
  await page.goto('/');
  await button(page, 'A checked calculation').click();
  await server.stop();
  await button(page, 'Run').click();
  await expect(page.getByText('This page goes on by itself')).toBeVisible();
  await server.start();
  await expect(page.getByText('This page goes on by itself')).toBeHidden();
  await button(page, 'Run').click();
  await expect(outcome(page)).toContainText('The criterion passed');
});
