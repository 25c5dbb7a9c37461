import { writeFile } from 'node:fs/promises';
import { pathToFileURL } from 'node:url';
import type { Page } from '@playwright/test';
import { call, gate, read, refuse, say } from '../lib/testing/scripted-model';
import { audit } from './audit';
import { addCriterion, button, expect, field, outcome, region, test } from './fixtures';

const NOTICE = `The east bridge will be closed to cars for 12 weeks. Cyclists may still cross it.

The council rejected the plan for a new tunnel. Buses will use the ring road.`;
const BUSES = 'Buses will use the ring road.';
const ANSWER = `## Summary

Cars cannot use the **east bridge** for 14 weeks. The council approved the plan for a new tunnel. ${BUSES}

- The bridge was designed by a famous architect.`;

const judgment = (verdict: string, ...quotes: string[]) => JSON.stringify({ quotes, verdict });
const BUSES_SUPPORTED = judgment('supported', BUSES);
const MIXED = [
  judgment('supported', 'The east bridge will be closed to cars'),
  judgment('contradicted', 'The council rejected the plan for a new tunnel'),
  BUSES_SUPPORTED,
  judgment('unsupported'),
  judgment('supported', 'Cyclists may still cross it'),
];
const MIXED_TURNS = [
  read('notice.txt'),
  call('write_document', { name: 'note.txt', content: 'Cyclists may still cross the bridge.' }),
  say(ANSWER),
];

const judgedBy = ({ model }: { model: string }) => ({ kind: 'claims_supported', judge: model });
const note = (page: Page) => page.getByRole('dialog', { name: 'The statement and its passage' });
const aboutJudge = (page: Page) => page.getByRole('note', { name: 'About the judge' });

test.beforeEach(({ page }) => page.request.put('/api/sources/notice.txt', { data: NOTICE }));

async function expectPassages(page: Page) {
  await expect(page.getByText('5 statements: 1 contradicted, 1 unsupported and 3 supported.')).toBeVisible();
  await expect(aboutJudge(page)).toContainText(/chat model scripted\/judge\. How often it is wrong is not known/);
  await expect(page.getByRole('button', { name: 'Judged unsupported' })).toHaveText('unsupported');

  await page.locator('label', { hasText: 'The council approved' }).dblclick();
  await expect(note(page)).toContainText(/Judged contradicted.*notice\.txt, line 3.*rejected the plan.*not a proof/);
  await expect(note(page)).toBeInViewport({ ratio: 1 });
  await page.keyboard.press('Escape');
  await expect(note(page)).toBeHidden();

  await page.getByRole('button', { name: 'Judged supported: “Cyclists' }).press('Enter');
  await expect(note(page)).toContainText(/in note\.txt.*Cyclists may still cross it/);
  await note(page).getByRole('button', { name: 'Close' }).click();
  await expect(note(page)).toBeHidden();
}

test('the inspector marks each claim, and shows its passage', async ({ page, tasks, model }) => {
  const judge = model.script(
    MIXED.map((reply) => say(reply)),
    'judge',
  );
  await tasks.run(MIXED_TURNS, [judgedBy(judge)]);
  await page.goto('/tasks');
  await page.getByRole('link', { name: 'judged by a model' }).click();
  await expectPassages(page);
  await page.reload();
  await expect(region(page, 'Evidence').locator('details')).toHaveCount(3);
  await page.getByText('judge_claims').click();
  await expect(page.getByRole('list', { name: 'Judgments' }).getByRole('listitem')).toHaveCount(5);
  await page.getByRole('button', { name: 'Judged contradicted' }).click();
  await audit(page, 'task-claims');
  await page.keyboard.press('Escape');

  await button(page, 'Share').click();
  await page.getByRole('radio', { name: 'Everything' }).check();
  await expect(page.getByRole('note', { name: 'What the evidence gives away' })).toContainText('the judge’s verdict');
  await field(page, 'Preview').getByRole('button', { name: 'Judged unsupported' }).click();
  await expect(note(page)).toContainText('famous architect');
  await page.goBack();
  await expect(page).toHaveURL('/tasks');
});

test('a link and the report do so with no script, and keep a failed figure in view', async ({
  page,
  browser,
  tasks,
  model,
  server,
}) => {
  const judge = model.script(
    MIXED.map((reply) => say(reply)),
    'judge',
  );
  const { id } = await tasks.run(MIXED_TURNS, [judgedBy(judge), { kind: 'numbers_supported' }]);
  const { url } = await server.api('POST', `/api/tasks/${id}/shares`, { detail: 'full' });
  const report = test.info().outputPath('report.html');
  await writeFile(report, await (await page.request.get(`${url}/report.html`)).body());

  const phone = await browser.newPage({
    javaScriptEnabled: false,
    hasTouch: true,
    viewport: { width: 390, height: 700 },
  });
  for (const address of [url, pathToFileURL(report).href]) {
    await phone.goto(address);
    await expectPassages(phone);
    await expect(phone.locator('mark[data-passed=false]')).toHaveText('14');
    await phone.locator('label', { hasText: BUSES }).tap();
    await expect(note(phone)).toContainText('Judged supported');
  }
  await phone.close();
  await page.goto(url);
  await page.getByRole('button', { name: 'Judged unsupported' }).click();
  await audit(page, 'shared-claims');
});

test('a pass is called a judgment while it is made, in a verdict alone, and on /verify', async ({
  page,
  tasks,
  model,
  server,
}) => {
  const thinking = gate();
  const judge = model.script([say(thinking, BUSES_SUPPORTED)], 'judge');
  const { id, path } = await tasks.submit([read('notice.txt'), say(BUSES)], [judgedBy(judge)]);
  await page.goto(path);
  await expect(outcome(page)).toContainText('Judging the statements');
  await expect(region(page, 'Evidence')).toContainText('The statements are being judged');
  await expect(region(page, 'Answer')).toContainText(`Being judged…${BUSES}`);
  thinking.open();
  await expect(outcome(page)).toContainText('The criterion passed, by a model’s judgment');
  await expect(outcome(page)).not.toContainText('sentences mean was not checked');

  const { url } = await server.api('POST', `/api/tasks/${id}/shares`, { detail: 'verdict' });
  await page.goto(url);
  await expect(page.getByRole('heading', { level: 1 })).toContainText('passed, by a model’s judgment');
  await expect(aboutJudge(page)).toContainText('scripted/judge');
  await expect(page.getByText('ring road')).toHaveCount(0);
  await audit(page, 'shared-claims-verdict');

  for (const receipt of [`${url}/receipt.json`, `/api/tasks/${id}/receipt`]) {
    const buffer = await (await page.request.get(receipt)).body();
    await page.goto('/verify', { waitUntil: 'networkidle' });
    await page.locator('input[type=file]').setInputFiles({ name: 'a.json', mimeType: 'application/json', buffer });
    await expect(aboutJudge(page)).toContainText('scripted/judge');
  }
  await expect(page.getByText('were replayed')).toBeVisible();
  await audit(page, 'verify-claims');
});

test('a judge that fails leaves no claim marked', async ({ page, tasks, model }) => {
  const judge = model.script([refuse(400, 'not today')]);
  await page.goto((await tasks.run([read('notice.txt'), say(BUSES)], [judgedBy(judge)])).path);
  await expect(outcome(page)).toContainText(/not today.*was not fully checked/);
  await expect(page.getByRole('button', { name: /^Judged/ })).toHaveCount(0);
});

test.describe('with no built-in judge on the machine', () => {
  test.use({ env: ({}, provide, info) => provide({ PROOFRUN_MODELS_DIR: info.outputPath('models') }) });

  test('the composer offers the download in place, or a chat model', async ({ page, model }) => {
    const judge = model.script([say(BUSES_SUPPORTED)]);
    await page.goto('/');
    await field(page, 'Message').fill('What does notice.txt say of buses?');
    await field(page, 'Model').fill(model.script([read('notice.txt'), say(BUSES)]).model);
    await page.keyboard.press('Escape');
    await addCriterion(page, 'Every statement follows from the sources');
    const row = page.getByRole('group', { name: 'Criterion 1' });
    await expect(row.getByRole('button', { name: 'Download the judge' })).toBeVisible();
    await expect(field(page, 'Judge')).toBeHidden();
    await button(page, 'Run').click();
    await expect(row).toContainText('The built-in judge has not been downloaded');
    await audit(page, 'composer-claims');

    await button(page, 'More options').click();
    await field(page, 'Judge').fill(judge.model);
    await page.reload();
    await expect(row).toContainText('How often it is wrong is not known');
    await expect(button(page, 'Download the judge')).toBeHidden();
    await button(page, 'Run').dblclick();
    await expect(outcome(page)).toContainText('The criterion passed, by a model’s judgment');
  });
});
