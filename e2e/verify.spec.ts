import { createPrivateKey, sign } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { PAYLOAD_TYPE } from '../lib/contract/receipt';
import { signedBytes } from '../lib/receipts/dsse';
import { calculate, say } from '../lib/testing/scripted-model';
import { audit } from './audit';
import { expect, IS_576, SUM, test } from './fixtures';

const released = (file: string) => readFileSync(`lib/testing/releases/0.1.0/${file}`, 'utf8');
const RELEASED_KEY = JSON.parse(released('keys.json')).keys[0].keyid;

const keyField = (page: Page) => page.getByLabel('or its fingerprint');
const headline = (page: Page, words: string) => page.getByText(words, { exact: true });
const open = (page: Page) => page.goto('/verify', { waitUntil: 'networkidle' });
const drop = (page: Page, receipt: string) =>
  page
    .locator('input[type=file]')
    .setInputFiles({ name: 'receipt.json', mimeType: 'application/json', buffer: Buffer.from(receipt) });

test('a server cannot confirm its own key, however its receipt came', async ({ page, tasks, server }) => {
  const { id } = await tasks.run([say('Walrus')]);
  const { url } = await server.api('POST', `/api/tasks/${id}/shares`, { detail: 'full' });
  async function expectUnconfirmed() {
    await expect(headline(page, 'The signer is not confirmed')).toBeVisible();
    await expect(page.getByText('it cannot vouch for its own key')).toBeVisible();
    await expect(page.getByRole('button', { name: /server.s key/ })).toHaveCount(0);
  }
  await page.goto(url);
  await page.getByRole('link', { name: 'check the receipt' }).click();
  await expectUnconfirmed();
  await open(page);
  await drop(page, await (await page.request.get(`${url}/receipt.json`)).text());
  await expectUnconfirmed();
});

test('a field that was added beside the payload is named as not signed', async ({ page }) => {
  await open(page);
  await keyField(page).fill(RELEASED_KEY);
  await drop(page, released('receipt.json').replace('{', '{"approved_by":"The auditor",'));
  await expect(headline(page, 'Only part of this file is signed')).toBeVisible();
  await expect(page.getByText('the field “approved_by”')).toBeVisible();
  await expect(page.getByText('Nothing in it was changed')).toBeHidden();
  await audit(page, 'verify-partly-signed');
});

test('a receipt of 0.1.0 reproduces by version 1 of the rules, which only it loads', async ({
  page,
  tasks,
  server,
}) => {
  const { id } = await tasks.run([calculate(SUM), say('576')], [IS_576]);
  const current = JSON.stringify(await server.api('GET', `/api/tasks/${id}/receipt`));
  await open(page);
  await drop(page, current);
  await expect(page.getByText('by version 2 of the rules')).toBeVisible();

  // If version 1 had come with the page or with version 2, it would need no server now.
  await page.context().setOffline(true);
  await drop(page, released('receipt.json'));
  await expect(headline(page, 'This could not be checked')).toBeVisible();

  await page.context().setOffline(false);
  await open(page);
  await keyField(page).fill(RELEASED_KEY);
  await drop(page, released('receipt.json'));
  await expect(headline(page, 'The receipt is authentic')).toBeVisible();
  await expect(page.getByText('The verdicts reproduce from the evidence in it, by version 1')).toBeVisible();
  await expect(page.getByText('it cannot vouch for its own key')).toBeHidden();
});

test('a check that cannot be loaded is no fault of the receipt', async ({ page, tasks, server }) => {
  const { id } = await tasks.run([calculate(SUM), say('576')], [{ kind: 'numbers_supported' }]);
  const receipt = JSON.stringify(await server.api('GET', `/api/tasks/${id}/receipt`));
  await open(page);
  await page.context().setOffline(true);
  await drop(page, receipt);
  await expect(headline(page, 'This could not be checked')).toBeVisible();
});

test('a receipt with newer rules says to upgrade', async ({ page }) => {
  const statement = JSON.parse(Buffer.from(JSON.parse(released('receipt.json')).payload, 'base64').toString());
  statement.predicate.verifier_version = 999;
  const payload = Buffer.from(JSON.stringify(statement));
  const key = createPrivateKey(released('data/signing-key.pem'));
  const signatures = [{ sig: sign(null, signedBytes(PAYLOAD_TYPE, payload), key).toString('base64') }];
  await open(page);
  await drop(page, JSON.stringify({ payloadType: PAYLOAD_TYPE, payload: payload.toString('base64'), signatures }));
  await expect(headline(page, 'Upgrade Proofrun to check this')).toBeVisible();
  await expect(page.getByText('It names version 999.')).toBeVisible();
  await expect(page.getByText('cannot be relied on')).toBeHidden();
});
