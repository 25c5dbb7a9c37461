import { startHub, WEIGHTS, type Hub } from '../lib/testing/hub';
import { audit } from './audit';
import { test as base, button, expect, region } from './fixtures';

const test = base.extend<{ hub: Hub }>({
  async hub({}, provide) {
    const hub = await startHub();
    await provide(hub);
    hub.stop();
  },
  env: ({ hub }, provide) => provide(hub.env),
});

test('a double click fetches the judge once, and its progress survives a reload', async ({ page, hub }) => {
  const goOn = hub.holdHalfway();
  await page.goto('/models');
  await audit(page, 'judge-missing');
  expect(hub.asked).toEqual([]);
  await button(page, 'Download the judge').dblclick();
  await expect(page.getByRole('progressbar')).toBeVisible();
  await page.reload();
  await expect(page.getByRole('progressbar')).toBeVisible();
  await audit(page, 'judge-downloading');
  goOn();
  await expect(region(page, 'Judge of claims').getByText('Downloaded')).toBeVisible();
  await expect(page.getByRole('progressbar')).toBeHidden();
  await audit(page, 'judge-ready');
  expect(hub.asked).toHaveLength(hub.setup.model.files.length);
});

test('a download that fails says why, and one can be cancelled', async ({ page, hub }) => {
  const problem = region(page, 'Judge of claims').getByRole('alert');
  hub.answerOnce(WEIGHTS, (response) => response.writeHead(403).end());
  await page.goto('/models');
  await button(page, 'Download the judge').click();
  await expect(problem).toContainText('answered 403');
  await audit(page, 'judge-failed');

  hub.holdHalfway();
  await button(page, 'Download the judge').click();
  await button(page, 'Cancel the download').click();
  await expect(button(page, 'Download the judge')).toBeVisible();
  await expect(problem).toBeHidden();
});
