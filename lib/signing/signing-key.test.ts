import { generateKeyPairSync } from 'node:crypto';
import { chmodSync, existsSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { openSqlite } from '../store/sqlite';
import { createStore } from '../store/store';
import { tempFolder } from '../testing/product';
import { openSigningKey } from './signing-key';

const PEM = { type: 'pkcs8', format: 'pem' } as const;

async function firstStart() {
  const folder = tempFolder();
  const [file, store] = [join(folder, 'key.pem'), createStore(await openSqlite(folder))];
  onTestFinished(() => store.close());
  const open = async (replace = false, at = file) => (await openSigningKey(at, store, replace)).public.keyid;
  return { file, open, keyid: await open() };
}

test.skipIf(process.platform === 'win32')('the key is made, and kept, readable by its owner only', async () => {
  const { file, open, keyid } = await firstStart();
  expect(statSync(file).mode & 0o777).toBe(0o600);
  chmodSync(file, 0o644);
  expect(await open()).toBe(keyid);
  expect(statSync(file).mode & 0o777).toBe(0o600);
});

test('a missing key stops the start until it is replaced on purpose', async () => {
  const { file, open, keyid } = await firstStart();
  rmSync(file);
  await expect(open()).rejects.toThrow(/is missing.*--replace-key/);
  expect(existsSync(file)).toBe(false);
  const replacement = await open(true);
  expect(replacement).not.toBe(keyid);
  expect(await open()).toBe(replacement);
});

test.each([
  ['empty', ''],
  ['cut short', '-----BEGIN PRIVATE KEY-----\nMC4CAQAw'],
  ['of another kind', generateKeyPairSync('x25519').privateKey.export(PEM)],
])('a key file that is %s stops the start, and is never overwritten', async (_, content) => {
  const { file, open } = await firstStart();
  writeFileSync(file, content);
  for (const replace of [false, true]) await expect(open(replace)).rejects.toThrow('is damaged');
  expect(readFileSync(file, 'utf8')).toBe(content);
});

test('another key stops the start until it is accepted on purpose', async () => {
  const { file, open } = await firstStart();
  writeFileSync(file, generateKeyPairSync('ed25519').privateKey.export(PEM));
  await expect(open()).rejects.toThrow('is not this database’s');
  expect(await open(true)).toBe(await open());
});

test('a key that cannot be written stops the start with a sentence', async () => {
  const { file, open } = await firstStart();
  await expect(open(true, join(file, 'key.pem'))).rejects.toThrow(/^The signing key .* cannot be written/);
});
