// Signing in and out. The browser may come back to another process, so all that is begun goes into the database.
import { createHash, randomBytes, randomUUID } from 'node:crypto';
import { isRefusal, Refusal } from '../../contract/errors';
import { SIGNED_IN_PATH, type SignInAnswer, type SignInRequest } from '../../contract/mcp-setup';
import { logError } from '../../logger';
import { messageOf, shorten } from '../../text/wording';
import type { Servers } from './registry';
import { named, signedOut, without, type Saved, type SavedServers } from './saved';

const ATTEMPT_MS = 10 * 60_000;
const MAX_BEGUN = 20;

const digestOf = (state: string) => createHash('sha256').update(state).digest('hex');

const gone = () => new Refusal('conflict', 'This sign-in has expired or was already used. Sign in again.');

function failure(name: string, error: unknown, secrets: (string | undefined)[]): Refusal {
  if (isRefusal(error)) return error;
  const cause = messageOf(error instanceof Error && error.cause instanceof Error ? error.cause : error);
  const shown = secrets
    .flatMap((secret) => (secret ? [secret, encodeURIComponent(secret.toWellFormed())] : []))
    .reduce((rest, secret) => rest.replaceAll(secret, '[hidden]'), cause);
  return new Refusal('invalid_request', `Signing in to ${name} failed: ${shorten(shown, 400).replace(/\.$/, '')}.`);
}

export function signIns(servers: Servers, saved: SavedServers) {
  /** Tells the service that a sign-in which has left the database is over. It is over here in any case. */
  async function revoke(before: Saved, name: string, url: string): Promise<void> {
    const grant = saved.grants.unlock(named(before.signIns, name)?.lockedGrant, url);
    if (!grant) return;
    const oauth = await import('./oauth');
    await oauth
      .revoke(url, grant)
      .catch((error: unknown) => logError('mcp.revocation_failed', error, { server: name }));
  }

  return {
    revoke,

    /** `origin` is where the browser has Proofrun open. Gives the address at which the user signs in. */
    async begin(name: string, serverUrl: string, given: SignInRequest, origin: string): Promise<{ url: string }> {
      const state = randomBytes(32).toString('base64url');
      const oauth = await import('./oauth');
      const { url, attempt } = await oauth
        .begin(serverUrl, given, origin + SIGNED_IN_PATH, state)
        .catch((error: unknown) => {
          throw failure(name, error, [new URL(serverUrl).search]);
        });
      const begun = {
        name,
        stateDigest: digestOf(state),
        lockedAttempt: saved.attempts.lock(attempt, serverUrl),
        expiresAt: Date.now() + ATTEMPT_MS,
      };
      await saved.update((old) => ({
        ...old,
        begun: [...old.begun.filter(({ expiresAt }) => expiresAt > Date.now()), begun].slice(-MAX_BEGUN),
      }));
      return { url };
    },

    async finish(answer: SignInAnswer): Promise<{ name: string }> {
      const digest = digestOf(answer.state ?? '');
      const before = await saved.update((old) => ({
        ...old,
        begun: old.begun.filter(({ stateDigest }) => stateDigest !== digest),
      }));
      const begun = before.begun.find(({ stateDigest }) => stateDigest === digest);
      if (!begun || begun.expiresAt <= Date.now()) throw gone();
      const { name } = begun;
      const url = (await servers.current()).servers.get(name)?.config.url;
      const attempt = url && saved.attempts.unlock(begun.lockedAttempt, url);
      if (!attempt) throw gone();

      const oauth = await import('./oauth');
      const grant = await oauth.finish(url, attempt, answer).catch((error: unknown) => {
        throw failure(name, error, [
          answer.code,
          attempt.codeVerifier,
          attempt.parties.clientInformation.client_secret,
        ]);
      });
      const signIn = { name, id: randomUUID(), lockedGrant: saved.grants.lock(grant, url), claimedUntil: 0 };
      await saved.update((old) => {
        if (!servers.isConfigured(name) && named(old.added, name)?.url !== url) throw gone();
        return { ...old, signIns: [...without(old.signIns, name), signIn] };
      });
      return { name };
    },

    async end(name: string, url: string): Promise<void> {
      await revoke(await saved.update((old) => signedOut(old, name)), name, url);
    },
  };
}
