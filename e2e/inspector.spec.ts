import { calculate, gate, hang, read, refuse, say } from '../lib/testing/scripted-model';
import { addCriterion, button, expect, field, IS_576, outcome, region, SUM, test } from './fixtures';

test('a failure shows expected, observed and evidence without a click', async ({ page, tasks }) => {
  const criteria = [{ kind: 'source_read', value: 'shops.csv' }, IS_576];
  await page.goto(
    (await tasks.run([read('shops.csv'), calculate(SUM), say('By shops.csv it is **1576**.')], criteria)).path,
  );

  await expect(outcome(page)).toContainText('1 of 2 criteria failed');
  await expect(page.getByText('Execution completed')).toBeVisible();
  await expect(page.getByText('Verification failed')).toBeVisible();
  await expect(region(page, 'Criteria').getByRole('listitem')).toHaveText([
    /The calculator.*576.*= 576/,
    /Expected.*576.*Observed.*1576/,
  ]);
  await expect(region(page, 'Answer').locator('mark')).toHaveText('1576');
  await expect(page.locator('#evidence-e2')).toContainText(/criterion 2.*Result576/);

  await page.getByRole('button', { name: 'shops.csv is read' }).click();
  await expect(page).toHaveURL(/criterion=1/);
  await page.reload();
  await expect(region(page, 'Answer').locator('mark')).toHaveText('shops.csv');
  await expect(page.locator('#evidence-e1')).toContainText('Harbour,Bergen');
});

test('a wrong conclusion is marked in the answer', async ({ page, tasks }) => {
  const turns = [calculate('128+64*3'), say('64 times 3 is 192.\n\nAnswer: 320')];
  await page.goto((await tasks.run(turns, [{ ...IS_576, conclusion: true }])).path);
  await expect(region(page, 'Answer').locator('mark[data-passed=false]')).toHaveText('320');
});

test('a run is live, and a reload or a lost connection loses and repeats nothing', async ({ page, tasks, context }) => {
  const [first, second] = [gate(), gate()];
  const { path } = await tasks.submit([calculate(SUM), say('One, ', first, 'two, ', second, 'so 576.')], [IS_576]);
  const answer = field(page, 'The answer’s text');
  await page.goto(path);
  await expect(answer).toHaveText('One,');
  await expect(page.getByText('Waiting for the answer')).toBeVisible();
  await page.reload();
  await expect(answer).toHaveText('One,');

  await context.route('**/events', (route) => route.abort());
  await page.reload();
  await expect(page.getByText('The server cannot be reached')).toBeVisible();
  first.open();
  await context.unrouteAll();
  await expect(answer).toHaveText('One, two,');
  second.open();
  await expect(answer).toHaveText('One, two, so 576.');
  await expect(outcome(page)).toContainText('The criterion passed');
  await expect(region(page, 'Evidence').locator('details')).toHaveCount(1);
});

test('a server that dies mid-run leaves an interrupted task, which the page shows by itself', async ({
  page,
  tasks,
  server,
}) => {
  await page.goto((await tasks.submit([calculate(SUM), say('So far', gate())], [IS_576])).path);
  await expect(region(page, 'Answer')).toContainText('So far');
  await server.stop();
  await expect(page.getByText('The server cannot be reached')).toBeVisible();
  await server.start();
  await expect(outcome(page)).toContainText('The run was interrupted');
  await expect(region(page, 'Evidence')).toContainText('= 576');
});

test('ten open tabs do not stall each other', async ({ context, tasks }) => {
  const end = gate();
  const tabs = [];
  for (let number = 0; number < 10; number++) {
    const tab = await context.newPage();
    await tab.goto((await tasks.submit([say(`Tab ${number}`, end, ' is done')])).path);
    await expect(field(tab, 'The answer’s text')).toHaveText(`Tab ${number}`);
    tabs.push(tab);
  }
  end.open();
  for (const tab of tabs) await expect(outcome(tab)).toContainText('Nothing was checked');
});

test('a recovery has a tab of its own, with the feedback', async ({ page, tasks }) => {
  const { path } = await tasks.run([say('Surely 576.'), calculate(SUM), say('It is 576.')], [IS_576], {
    requirements: { max_recoveries: 1 },
  });
  await page.goto(path);
  await expect(outcome(page)).toContainText('on the second attempt');
  await expect(field(page, 'Feedback')).toContainText('The calculator was not used.');
  await page.getByRole('tab', { name: 'First attempt' }).click();
  await expect(region(page, 'Answer')).toContainText('Surely 576.');
  await expect(region(page, 'Criteria')).toContainText('never called');
});

test('a running task can be cancelled, and then deleted', async ({ page, tasks }) => {
  const { path } = await tasks.submit([calculate(SUM), hang], [IS_576]);
  await page.goto(path);
  await expect(region(page, 'Evidence')).toContainText('= 576');
  await button(page, 'Cancel').click();
  await expect(outcome(page)).toContainText('Cancelled before a verdict');

  await button(page, 'Delete').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
  await expect(page.getByText('No tasks yet')).toBeVisible();
  expect((await page.goto(path))?.status()).toBe(404);
});

test('a broken run says why, and its details unfold', async ({ page, tasks }) => {
  await page.goto((await tasks.run([calculate(SUM), refuse(401, 'bad key')], [IS_576])).path);
  await expect(outcome(page)).toContainText(/The model failed, so nothing was verified.*bad key/);
  await expect(page.getByText('No verdict')).toBeVisible();
  for (const title of ['Plan', 'Budgets', 'The model’s turns', 'Raw events'])
    await page.getByText(title, { exact: true }).click();
  await expect(field(page, 'System prompt')).toContainText('Use the calculator');
  await expect(region(page, 'Details')).toContainText('100 in and 10 out');
  await expect(field(page, 'Events')).toContainText('task.finished');
});

test('an answer is Markdown, but never HTML, and the policy stops what is injected', async ({ page, tasks, model }) => {
  const image = `${model.url}/pixel.png`;
  const text = `| a |\n|---|\n| **576** |\n\n<b id="planted">x</b> ![x](${image}) [y](javascript:void(0)) so 2*3 = 3*2`;
  await page.goto((await tasks.run([calculate(SUM), say(text)], [IS_576])).path);
  const answer = region(page, 'Answer');
  await expect(answer.locator('td strong mark')).toHaveText('576');
  await expect(answer).toContainText('2*3 = 3*2');
  await expect(answer.locator('#planted, img, a')).toHaveCount(0);

  const blocked = page.evaluate((source) => {
    document.body.append(Object.assign(new Image(), { src: source }));
    return new Promise((resolve) =>
      addEventListener(
        'securitypolicyviolation',
        (event) => event.blockedURI === source && resolve(event.effectiveDirective),
      ),
    );
  }, image);
  expect(await blocked).toBe('img-src');
});

test('a conversation goes on with and without criteria', async ({ page, tasks }) => {
  const first = await tasks.run([say('Hello there.')], [], { message: 'Hello' });
  await page.goto(first.path);
  await field(page, 'Your reply').fill('What is 2+2?');
  await button(page, 'Criteria and model').click();
  await field(page, 'Model').fill('builtin/rules');
  await page.keyboard.press('Tab');
  await addCriterion(page, 'A calculation gives a number');
  await field(page, 'Expected number').fill('4');
  await button(page, 'Send').click();
  await expect(outcome(page)).toContainText('The criterion passed');

  await field(page, 'Your reply').fill('And 3+3?');
  await button(page, 'Send').click();
  await expect(outcome(page)).toContainText('Nothing was checked');
  const earlier = region(page, 'Earlier in this conversation');
  await expect(earlier.getByRole('article')).toHaveText([/Hello.*Hello there\./, /What is 2\+2\?.*Verified/]);
  await earlier.getByRole('link', { name: 'Hello' }).click();
  await expect(region(page, 'Replies')).toContainText('What is 2+2?');
});

test.describe('a large task', () => {
  test.use({ config: { limits: { max_tokens: 1_000_000 } } });
  test('shows all of 500 calls and a 200,000-character answer', async ({ page, tasks }) => {
    const start = gate();
    const calls = Array.from({ length: 10 }, (_, turn) => ({
      text: turn ? [] : [start],
      calls: Array.from({ length: 50 }, (_, index) => ({
        name: 'calculator',
        input: { expression: `${turn * 50 + index}+77` },
      })),
    }));
    const paragraphs = Array(1000).fill(`${'Some **more** words. '.repeat(10)}\n\n`);
    await page.goto((await tasks.submit([...calls, say(...paragraphs, 'It is 576.')], [IS_576])).path);
    await expect(outcome(page)).toContainText('Running');
    start.open();
    await expect(region(page, 'Answer').locator('mark')).toBeInViewport({ timeout: 60_000 });
    await expect(region(page, 'Evidence').locator('details')).toHaveCount(500);
    await expect(page.locator('#evidence-e500')).toHaveAttribute('open');
  });
});
