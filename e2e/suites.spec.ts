import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import type { Page } from '@playwright/test';
import { gate, hang, say } from '../lib/testing/scripted-model';
import { audit } from './audit';
import { button, expect, field, IS_576, outcome, region, test } from './fixtures';

const CAPITALS = Object.entries({ France: 'Paris', Peru: 'Lima', Kenya: 'Nairobi' }).map(([name, value]) => ({
  name,
  message: `What is the capital of ${name}?`,
  requirements: { criteria: [{ kind: 'answer_contains', value }] },
}));
const RIGHT = say('Paris, Lima and Nairobi.');
const WRONG = say('Lyon.');

const state = (page: Page) => page.getByRole('status', { name: 'State' });
const group = (page: Page, name: string) => page.getByRole('group', { name, exact: true });
const choose = (page: Page, name: string, text: string) =>
  page
    .getByLabel('Drop a file of tasks here')
    .setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });

test('a suite from a file runs on two models, and a failed case leads to its run and back', async ({ page, model }) => {
  model.script(Array(9).fill(RIGHT), 'steady');
  model.script(Array(9).fill(say('Paris.')), 'narrow');
  await page.goto('/suites');
  await expect(page.getByText('No suites yet')).toBeVisible();
  await choose(
    page,
    'capitals.csv',
    'name;message;answer_contains\nFrance;Capital of France?;Paris\nPeru;Capital of Peru?;Lima\nKenya;Capital of Kenya?;Nairobi\n',
  );
  await field(page, 'Name').fill('Capitals');
  await page.getByRole('checkbox', { name: 'scripted/steady' }).check();
  await page.getByRole('checkbox', { name: 'scripted/narrow' }).check();
  await field(page, 'Trials').fill('3');
  await expect(page.getByText('3 tasks × 2 models × 3 trials = 18 runs')).toBeVisible();
  await audit(page, 'suite-form');
  await button(page, 'Start').click();

  await expect(state(page)).toHaveText('Finished');
  await expect(group(page, 'scripted/narrow')).toContainText(/3 of 9 runs verified.*Verification failed 6/);
  await expect(page.getByRole('table', { name: 'pass^k' }).getByRole('cell')).toHaveText([
    '100%',
    '100%',
    '100%',
    '33%',
    '33%',
    '33%',
  ]);
  const peru = region(page, 'Cases').getByRole('row', { name: 'Peru' });
  await expect(peru.getByRole('cell')).toHaveText([/3 of 3 verified/, /0 of 3 verified/]);
  await audit(page, 'suite');

  const download = page.waitForEvent('download');
  await page.getByRole('link', { name: 'Export CSV' }).click();
  expect(await readFile(await (await download).path(), 'utf8')).toMatch(/Peru.*scripted\/narrow/);

  await peru.getByRole('link', { name: 'Trial 2, Verification failed' }).click();
  await expect(outcome(page)).toContainText(/failed/i);
  await page.getByRole('link', { name: 'Trial 2 in a suite' }).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Capitals');
  await page.goto('/suites');
  await expect(page.getByRole('list', { name: 'Suites' })).toContainText('Capitals12 of 18 verified');
  await audit(page, 'suites');
});

test('what is wrong with a file is named with its place, and nothing runs', async ({ page, server }) => {
  const problems = page.getByRole('list', { name: 'Problems' });
  await page.goto('/suites');
  await choose(page, 'tasks.csv', 'message,privacy\nHello,standard\nHello again,secret\n');
  await expect(problems).toContainText(/row 3/i);
  await audit(page, 'suite-problems');

  await choose(page, 'tasks.csv', 'message,privacy\nHello,standard\nHello again,local_only\n');
  await button(page, 'Discard').click();
  await choose(page, 'tasks.yaml', 'tasks:\n  - message: Hello\n  - message: Hello again\n    model: nowhere/model\n');
  await button(page, 'Start').click();
  await expect(problems).toContainText(/line 4.*nowhere/i);
  expect((await server.api('GET', '/api/suites')).suites).toEqual([]);
});

test('tasks ticked in the history become a suite', async ({ page, server }) => {
  for (const message of ['First: 192*3', 'Second: 1+1', 'Third: 288*2'])
    await server.api('POST', '/api/tasks?wait=true', { message, requirements: { criteria: [IS_576] } });
  await page.goto('/tasks');
  await field(page, 'Tick First: 192*3').check();
  await field(page, 'Tick Second: 1+1').check();
  await audit(page, 'history-ticked');
  await page.getByRole('link', { name: 'Run as a suite' }).click();
  await expect(page.getByText('2 tasks × 1 trial = 2 runs')).toBeVisible();
  await button(page, 'Start').click();
  await expect(region(page, 'Cases').getByRole('row')).toHaveText([
    /builtin\/rules/,
    /First.*Verified/,
    /Second.*Verification failed/,
  ]);
  await audit(page, 'suite-one-trial');
});

test('a comparison tells regressed from flaky, and is in the URL', async ({ page, server, model }) => {
  // One run at a time, and each trial goes through the tasks in order.
  const monday = [RIGHT, RIGHT, WRONG, RIGHT, RIGHT, WRONG];
  const tuesday = [WRONG, RIGHT, RIGHT, WRONG, WRONG, RIGHT];
  const models = [model.script([...monday, ...tuesday]).model];
  async function run(name: string) {
    const { id } = await server.api('POST', '/api/suites', {
      name,
      tasks: CAPITALS,
      models,
      trials: 2,
      concurrency: 1,
    });
    await page.goto(`/suites/${id}`);
    await expect(state(page)).toHaveText('Finished');
    return id;
  }
  const before = await run('Monday');
  await run('Tuesday');
  await field(page, 'Earlier suite').selectOption(before);
  await expect(page).toHaveURL(new RegExp(`baseline=${before}$`));
  await page.reload();
  await expect(group(page, 'regressed').getByRole('listitem')).toHaveText([/France.*2 of 2 then, 0 of 2 now/]);
  await expect(group(page, 'flaky').getByRole('listitem')).toHaveText([/Peru.*2 of 2 then, 1 of 2 now/]);
  await expect(group(page, 'fixed').getByRole('listitem')).toHaveText([/Kenya.*0 of 2 then, 2 of 2 now/]);
  await audit(page, 'suite-comparison');
  await group(page, 'flaky').getByRole('link').click();
  await expect(outcome(page)).toContainText(/failed/i);
});

test('a comparison lists what got worse, and claims nothing against a cancelled suite', async ({
  page,
  server,
  model,
}) => {
  const script = model.script([hang, RIGHT, WRONG, WRONG, WRONG]);
  const request = { tasks: CAPITALS.slice(0, 1), models: [script.model], trials: 2, concurrency: 1 };
  const cancelled = await server.api('POST', '/api/suites', request);
  await expect.poll(() => script.requests.length).toBe(1);
  await server.api('POST', `/api/suites/${cancelled.id}/cancel`, {});
  async function run() {
    const { id } = await server.api('POST', '/api/suites', request);
    await page.goto(`/suites/${id}`);
    await expect(state(page)).toHaveText('Finished');
    return id;
  }
  const flaky = await run();
  await run();
  await field(page, 'Earlier suite').selectOption(flaky);
  await expect(group(page, 'worse').getByRole('listitem')).toHaveText([/France.*1 of 2 then, 0 of 2 now/]);
  await field(page, 'Earlier suite').selectOption(cancelled.id);
  await expect(group(page, 'skipped').getByRole('listitem')).toHaveText([/France.*2 cancelled.*not every trial ran/]);
  await audit(page, 'suite-comparison-skipped');
});

test('Start, pressed again after a lost reply, makes no second suite', async ({ page, server }) => {
  await page.goto('/suites');
  await choose(page, 'tasks.csv', 'message\nCalculate 1+1\n');
  await page.route('**/api/suites', (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await button(page, 'Start').click();
  await expect(page.getByRole('form', { name: 'New suite' }).getByRole('alert')).toBeVisible();
  await button(page, 'Start').dblclick();
  await expect(state(page)).toHaveText('Finished');
  expect((await server.api('GET', '/api/suites')).suites).toHaveLength(1);
});

test.describe('with an MCP server', () => {
  const unruly = { command: process.execPath, args: [resolve('lib/testing/mcp-server.mjs'), '--stdio'] };
  test.use({ config: { mcpServers: { unruly } } });

  test('runs that set it up go one at a time, unless the form gives a concurrency', async ({ page }) => {
    const tasks = [{ message: 'Calculate 1+1', setup: [{ tool: 'unruly__look', arguments: {} }] }];
    async function start(concurrency: string) {
      await page.goto('/suites');
      await choose(page, 'tasks.json', JSON.stringify({ tasks, trials: 2, concurrency: 5 }));
      await expect(field(page, 'Concurrency')).toHaveValue('5');
      await field(page, 'Concurrency').fill(concurrency);
      await button(page, 'Start').click();
      await expect(state(page)).toHaveText('Finished');
    }
    await start('');
    await expect(page.getByRole('note')).toContainText('Runs that use unruly go one at a time');
    await audit(page, 'suite-one-at-a-time');
    await start('2');
    await expect(page.getByRole('note')).toHaveCount(0);
  });
});

test('progress is live, a cancel keeps what has ended, and a deletion nothing', async ({ page, server, model }) => {
  const held = gate();
  const script = model.script([say(held, 'Paris.'), hang]);
  const { id } = await server.api('POST', '/api/suites', { tasks: CAPITALS, models: [script.model], concurrency: 1 });
  await page.goto(`/suites/${id}`);
  await expect(page.getByRole('progressbar')).toHaveAttribute('aria-valuenow', '0');
  held.open();
  await expect(page.getByRole('progressbar')).toHaveAttribute('aria-valuetext', '1 of 3 runs ended');
  await expect.poll(() => script.requests.length).toBe(2);
  await audit(page, 'suite-running');

  await button(page, 'Cancel').click();
  await button(page, 'Cancel the rest').click();
  await expect(state(page)).toHaveText('Cancelled');
  await expect(group(page, script.model)).toContainText(/Verified 1.*Cancelled 2/);
  await expect(region(page, 'Cases').getByRole('row', { name: 'Peru' })).toContainText('Cancelled');

  await button(page, 'Delete').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
  await expect(page).toHaveURL('/suites');
  expect([(await server.api('GET', '/api/suites')).suites, (await server.api('GET', '/api/tasks')).tasks]).toEqual([
    [],
    [],
  ]);
});

test('the grid pages by whole rows', async ({ page, server }) => {
  const tasks = Array.from({ length: 51 }, (_, index) => ({ message: `Calculate ${index + 1}+0` }));
  const { id } = await server.api('POST', '/api/suites', { tasks });
  const names = region(page, 'Cases').getByRole('rowheader');
  await page.goto(`/suites/${id}`);
  await expect(names).toHaveCount(50);
  await expect(region(page, 'Reliability')).toContainText('Nothing is checked');
  await button(page, 'Next').click();
  await expect(names).toHaveText(['Calculate 51+0']);
  expect((await page.goto('/suites/no-such-suite'))!.status()).toBe(404);
});
