// What a server on HTTP is sent: the token of a sign-in, or else a pasted key. Both are read for each request, so a
// change in any process holds at once.
import { setTimeout as sleep } from 'node:timers/promises';
import { logError } from '../../logger';
import type { Grant } from './oauth';
import { REQUEST_MS } from './oauth-fetch';
import { named, type Saved, type SavedServers, type SignIn } from './saved';

/** Longer than a renewal can take, so a claim runs out only if its process has died. */
const CLAIM_MS = 2 * REQUEST_MS;
const POLL_MS = 100;
/** A server that refuses every token must not cause a renewal for every request. */
const REST_MS = 5000;

export class SavedCredentials {
  private renewal?: Promise<void>;
  private lastToken?: string;
  private renewedForRefusalAt = -Infinity;

  constructor(
    private readonly name: string,
    private readonly url: string,
    private readonly saved: SavedServers,
  ) {}

  async authorization(): Promise<string | undefined> {
    let held = await this.read();
    // A tool call is never sent again, so its token must not run out on the way.
    if (held.grant?.refreshToken && Date.now() >= (held.grant.renewAt ?? Infinity)) {
      await this.renewOnce(held.grant.accessToken);
      held = await this.read();
    }
    this.lastToken = held.grant?.accessToken;
    const secret = this.lastToken ?? held.key;
    return secret ? `Bearer ${secret}` : undefined;
  }

  /** After a 401. True if there is now another token to try. */
  async refused(): Promise<boolean> {
    const { lastToken } = this;
    if (performance.now() - this.renewedForRefusalAt < REST_MS) return lastToken !== undefined;
    if (lastToken) await this.renewOnce(lastToken);
    const { grant } = await this.read();
    const isRenewed = grant !== null && grant.accessToken !== lastToken;
    if (isRenewed) this.renewedForRefusalAt = performance.now();
    return isRenewed;
  }

  /** To stop in the middle of a renewal would lose the only refresh token that works. */
  async idle(): Promise<void> {
    await this.renewal;
  }

  private async read() {
    const { added, signIns } = await this.saved.read();
    const signIn = named(signIns, this.name);
    return {
      signIn,
      grant: this.saved.grants.unlock(signIn?.lockedGrant, this.url),
      key: this.saved.keys.unlock(named(added, this.name)?.lockedKey, this.url),
    };
  }

  private renewOnce(oldToken: string): Promise<void> {
    this.renewal ??= this.renewOrWait(oldToken)
      .catch((error: unknown) => logError('mcp.renewal_failed', error, { server: this.name }))
      .finally(() => {
        this.renewal = undefined;
      });
    return this.renewal;
  }

  /** A refresh token that is used twice ends the sign-in, so one process renews and the others wait for it. */
  private async renewOrWait(oldToken: string): Promise<void> {
    const { signIn: first } = await this.read();
    for (;;) {
      const { signIn, grant } = await this.read();
      if (!signIn || grant?.accessToken !== oldToken || signIn.lockedGrant !== first?.lockedGrant) return;
      if (signIn.claimedUntil > Date.now()) await sleep(POLL_MS);
      else if (await this.replace(signIn, { ...signIn, claimedUntil: Date.now() + CLAIM_MS }))
        return this.renew(signIn, grant);
    }
  }

  private async renew(signIn: SignIn, grant: Grant): Promise<void> {
    let next: Grant | null = grant;
    try {
      next = await (await import('./oauth')).renew(this.url, grant);
    } finally {
      const successors = next
        ? [{ ...signIn, lockedGrant: this.saved.grants.lock(next, this.url), claimedUntil: 0 }]
        : [];
      // By its tokens, so that a sign-out or a new sign-in in the meantime stands.
      await this.saved.update((saved) => ({
        ...saved,
        signIns: saved.signIns.flatMap((one) => (one.lockedGrant === signIn.lockedGrant ? successors : [one])),
      }));
    }
  }

  /** False if another process changed it first. */
  private async replace(old: SignIn, next: SignIn): Promise<boolean> {
    const isOld = (one: SignIn) => one.lockedGrant === old.lockedGrant && one.claimedUntil === old.claimedUntil;
    const change = (saved: Saved) => ({ ...saved, signIns: saved.signIns.map((one) => (isOld(one) ? next : one)) });
    return (await this.saved.update(change)).signIns.some(isOld);
  }
}
