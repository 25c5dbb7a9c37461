import { execFile } from 'node:child_process';
import { createPrivateKey } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { expect, onTestFinished, test, vi } from 'vitest';
import { SIGNED_IN_PATH } from '../../contract/mcp-setup';
import { secretsUnder } from '../../signing/secrets';
import { outsideSettings } from '../../store/outside-settings';
import { settledServers, startGuardedMcp, visitSignIn } from '../../testing/guarded-mcp';
import { startProduct, writeFiles } from '../../testing/product';
import { call, say } from '../../testing/scripted-model';
import { cleanEnv, COMMAND } from '../../testing/server';
import { requireSafeAddress } from './oauth-fetch';
import { savedServers } from './saved';
import { SavedCredentials } from './saved-credentials';

const ORIGIN = 'https://proofrun.example';
const COUNTS = {
  tools: ['notes__*'],
  requirements: { criteria: [{ kind: 'tool_succeeded' as const, value: 'notes__count' }] },
};

async function start(options?: Parameters<typeof startGuardedMcp>[0]) {
  const [product, notes] = await Promise.all([startProduct(), startGuardedMcp(options)]);
  onTestFinished(notes.stop);
  await product.runtime.mcp.add({ name: 'notes', url: notes.url });
  const begin = async (given = {}) => (await product.runtime.mcp.beginSignIn('notes', given, ORIGIN)).url;
  const signIn = async (given = {}) => product.runtime.mcp.finishSignIn(await visitSignIn(await begin(given)));
  const count = async () => (await product.run([call('notes__count', {}), say('Done.')], COUNTS)).task.status;

  // What another process has of the same database.
  const settings = outsideSettings({ dataDir: product.dataDir, databaseUrl: product.joinEnv.PROOFRUN_DATABASE_URL });
  const saved = savedServers(settings, secretsUnder(createPrivateKey(readFileSync(product.joinEnv.PROOFRUN_KEY_FILE))));
  return { product, notes, mcp: product.runtime.mcp, begin, signIn, count, settings, saved };
}

function skipMinutes(minutes: number) {
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + minutes * 60_000, shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
}

/** As if the token were about to run out. */
function makeDue({ saved, notes }: Awaited<ReturnType<typeof start>>, claimedUntil = 0) {
  return saved.update((old) => {
    const [signIn] = old.signIns;
    const grant = { ...saved.grants.unlock(signIn.lockedGrant, notes.url)!, renewAt: 0 };
    return { ...old, signIns: [{ ...signIn, claimedUntil, lockedGrant: saved.grants.lock(grant, notes.url) }] };
  });
}

test('a sign-in lets tasks call the server, until the sign-out, which the service is told of', async () => {
  const { mcp, notes, signIn, count, settings } = await start();
  expect(await settledServers(mcp)).toMatchObject([{ needs_sign_in: true, signed_in: false }]);
  await signIn();
  expect(await settledServers(mcp)).toMatchObject([{ state: 'ready', needs_sign_in: false, signed_in: true }]);
  expect(await count()).toBe('verified');
  expect(await settings.get('mcp')).not.toContain(notes.sent[0]);

  await mcp.signOut('notes');
  expect(await settledServers(mcp)).toMatchObject([{ needs_sign_in: true, signed_in: false }]);
  expect([notes.renewals, notes.revocations]).toEqual([0, 1]);
});

test('a configured server is signed in to across a restart, and its token stays with its address', async () => {
  const { product, mcp, notes, begin, count } = await start();
  await mcp.remove('notes');
  const configured = (url: string) => product.restart({ config: { mcpServers: { notes: { url } } } });
  await configured(notes.url);
  const answer = await visitSignIn(await begin());
  await configured(notes.url);
  await product.runtime.mcp.finishSignIn(answer);
  expect(await count()).toBe('verified');

  const other = await startGuardedMcp();
  onTestFinished(other.stop);
  await configured(other.url);
  expect(await settledServers(product.runtime.mcp)).toMatchObject([
    { needs_sign_in: true, signed_in: false, added: null },
  ]);
  expect(other.sent).toEqual([]);
});

test('an answer works once, in time, from its issuer, and for the address that it was begun for', async () => {
  const { mcp, notes, begin } = await start();
  const answer = async () => visitSignIn(await begin());
  await expect(mcp.finishSignIn({ ...(await answer()), state: 'made up' })).rejects.toThrow('has expired');
  await expect(mcp.finishSignIn({ ...(await answer()), iss: 'https://other.example' })).rejects.toThrow(/issuer/i);
  await expect(mcp.finishSignIn(await visitSignIn(await begin(), 'deny'))).rejects.toThrow('access was not allowed');

  const beforeMove = await answer();
  await mcp.change('notes', { url: `${notes.url}/2` });
  await expect(mcp.finishSignIn(beforeMove)).rejects.toThrow('has expired');
  await mcp.change('notes', { url: notes.url });

  const good = await answer();
  const twice = await Promise.allSettled([mcp.finishSignIn(good), mcp.finishSignIn(good)]);
  expect(twice.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
  expect(await settledServers(mcp)).toMatchObject([{ state: 'ready' }]);

  const late = await answer();
  skipMinutes(11);
  await expect(mcp.finishSignIn(late)).rejects.toThrow('has expired');
});

test('a service without registration asks for a client ID, and takes one with its secret', async () => {
  const client = { client_id: 'given', client_secret: 'given-secret' };
  const { mcp, notes, begin, signIn, count } = await start({
    clients: [
      { ...client, redirect_uris: [ORIGIN + SIGNED_IN_PATH], grant_types: ['authorization_code', 'refresh_token'] },
    ],
  });
  await expect(begin()).rejects.toMatchObject({ issues: [{ path: 'client_id' }] });
  await expect(signIn({ ...client, client_secret: 'wrong' })).rejects.toThrow('client authentication failed');
  await signIn(client);
  expect(await count()).toBe('verified');
  await mcp.remove('notes');
  expect(notes.revocations).toBe(1);
});

test('a token is renewed shortly before it runs out', async () => {
  const { notes, signIn, saved } = await start({ tokenSeconds: 600 });
  await signIn();
  const credentials = new SavedCredentials('notes', notes.url, saved);
  const first = await credentials.authorization();
  skipMinutes(8);
  expect(await credentials.authorization()).toBe(first);
  skipMinutes(1.5);
  expect(await credentials.authorization()).not.toBe(first);
  expect(notes.renewals).toBe(1);
});

test('of several processes one renews, even after another died while renewing', async () => {
  const started = await start();
  const { notes, signIn, count, saved } = started;
  await signIn();
  const processes = Array.from({ length: 5 }, () => new SavedCredentials('notes', notes.url, saved));
  for (const claimedUntil of [0, Date.now() + 500]) {
    await makeDue(started, claimedUntil);
    const tokens = await Promise.all(processes.map((one) => one.authorization()));
    expect(new Set(tokens).size).toBe(1);
  }
  expect(await count()).toBe('verified');
  expect([notes.renewals, notes.revocations]).toEqual([2, 0]);
});

test('a refused token is renewed, an outage loses no sign-in, and one that the service ended is dropped', async () => {
  const started = await start();
  const { mcp, notes, signIn, count } = started;
  await signIn();
  await count();
  const lastToken = async () => (await notes.provider.AccessToken.find(notes.sent.at(-1)!))!;
  await (await lastToken()).destroy();
  expect([await count(), notes.renewals, notes.calls]).toEqual(['verified', 1, 2]);

  await makeDue(started);
  notes.isAuthDown = true;
  expect(await count()).toBe('verified');
  notes.isAuthDown = false;
  expect([await count(), notes.renewals]).toEqual(['verified', 2]);

  await (await notes.provider.Grant.find((await lastToken()).grantId))!.destroy();
  await makeDue(started);
  expect(await settledServers(mcp)).toMatchObject([{ needs_sign_in: true, signed_in: false }]);
});

test('`proofrun run` uses the sign-in, and leaves the next refresh token for the server', async () => {
  const started = await start();
  const { product, notes, signIn, count } = started;
  await signIn();
  await makeDue(started);
  const { model } = product.model.script([call('notes__count', {}), say('Done.')]);
  writeFiles(product.folder, { 'task.json': JSON.stringify({ message: 'Count.', model, ...COUNTS }) });
  const env: object = {
    ...cleanEnv(),
    ...product.joinEnv,
    PROOFRUN_CONFIG: 'config.json',
    PROOFRUN_DATA_DIR: product.dataDir,
  };
  const options = { cwd: product.folder, env: env as NodeJS.ProcessEnv };
  const { stdout } = await promisify(execFile)(process.execPath, [COMMAND, 'run', 'task.json', '--json'], options);
  expect([JSON.parse(stdout).status, notes.renewals]).toEqual(['verified', 1]);

  await makeDue(started);
  expect([await count(), notes.renewals, notes.revocations]).toEqual(['verified', 2, 0]);
});

test('a server is refused that asks for another’s token, says too much, or has no sign-in', async () => {
  const { notes, begin } = await start();
  notes.metadata.resource = 'https://bank.example/mcp';
  await expect(begin()).rejects.toThrow('a token for another address');
  notes.metadata.resource = notes.url;
  notes.metadata.scopes_supported = ['x'.repeat(300_000)];
  await expect(begin()).rejects.toThrow('does not say where to sign in');
  await expect((await start({ key: 'a key' })).begin()).rejects.toThrow('may need a key instead');
});

test('only https and this machine are safe, and this machine only for a server on it', () => {
  const [remote, local] = ['https://notes.example/mcp', 'http://localhost/mcp'];
  expect(() => requireSafeAddress('https://login.example', remote)).not.toThrow();
  expect(() => requireSafeAddress('http://127.0.0.1', local)).not.toThrow();
  expect(() => requireSafeAddress('http://login.example', local)).toThrow('not an https address');
  expect(() => requireSafeAddress('javascript://localhost/', local)).toThrow('not an https address');
  expect(() => requireSafeAddress('https://127.0.0.1', remote)).toThrow('on another machine');
});
