import { calculate, gate, read, refuse, say } from '../lib/testing/scripted-model';
import { CRITERION_GUIDE } from '../lib/verify/words';
import { audit } from './audit';
import { addCriterion, button, expect, IS_576, outcome, region, SUM, test } from './fixtures';

test('the composer', async ({ page }) => {
  await page.goto('/');
  await audit(page, 'composer-empty');
  await button(page, 'Add a criterion').click();
  await audit(page, 'composer-menu');
  await page.keyboard.press('Escape');
  for (const { title } of Object.values(CRITERION_GUIDE)) {
    await addCriterion(page, title);
    await page.keyboard.press('Escape');
    await button(page, 'More options').last().click();
  }
  await page.getByText('Budgets and instructions').click();
  await button(page, 'Run').click();
  await audit(page, 'composer-errors');
  await page.getByRole('tab', { name: 'JSON' }).click();
  await audit(page, 'composer-json');
});

test('the inspector in every state, the history and the page for nothing', async ({ page, tasks }) => {
  await page.goto('/tasks');
  await audit(page, 'history-empty');

  const criteria = [
    { kind: 'source_read', value: 'q3-report.md' },
    IS_576,
    { kind: 'answer_contains', value: 'correct' },
  ];
  const work = [read('q3-report.md'), calculate('1/0'), calculate(SUM)];
  const answer = (total: number) =>
    say(
      `By q3-report.md the old total is incorrect.\n\n| Shop | Frames |\n|---|---|\n| All | **${total}** |\n\n${'x'.repeat(120)}`,
    );
  const chat = await tasks.run([say('Hello! How can I help?')], [], { message: 'Hello' });
  const states = {
    unverified: chat,
    failed: await tasks.run([...work, answer(1576)], criteria),
    recovered: await tasks.run([say('576'), ...work, answer(576)], criteria, {
      requirements: { max_recoveries: 1 },
      reply_to: chat.id,
    }),
    broken: await tasks.run([refuse(404, 'model not found')], criteria),
    running: await tasks.submit([...work, say('By q3-report.md, the', gate())], criteria),
  };
  for (const [name, { path }] of Object.entries(states)) {
    await page.goto(path);
    await expect(outcome(page)).toBeVisible();
    await audit(page, `task-${name}`);
  }
  await page.goto('/tasks');
  await expect(region(page, 'How many were verified')).toBeVisible();
  await audit(page, 'history');
  await page.goto('/nowhere');
  await audit(page, 'not-found');
});
