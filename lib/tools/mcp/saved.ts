// The servers that were added in the browser, and the sign-ins. They are one value in the database, so every process
// sees them, and a server goes together with its secrets.
import { z } from 'zod';
import type { Secrets } from '../../signing/secrets';
import type { SharedSettings } from '../../store/settings';
import { tryParseJson } from '../../text/json';
import type { Attempt, Grant } from './oauth';

const addedSchema = z.object({ name: z.string(), url: z.string(), lockedKey: z.string().nullable() });
export type Added = z.infer<typeof addedSchema>;

const signInSchema = z.object({
  name: z.string(),
  /** It stays the same when the tokens are renewed. */
  id: z.string(),
  lockedGrant: z.string(),
  /** Until then, one process has the sole right to use the refresh token. */
  claimedUntil: z.number(),
});
export type SignIn = z.infer<typeof signInSchema>;

const begunSchema = z.object({
  name: z.string(),
  stateDigest: z.string(),
  lockedAttempt: z.string(),
  expiresAt: z.number(),
});

const savedSchema = z
  .object({ added: z.array(addedSchema), signIns: z.array(signInSchema), begun: z.array(begunSchema) })
  .catch({ added: [], signIns: [], begun: [] });
export type Saved = z.infer<typeof savedSchema>;

const parse = (stored: string | null): Saved => savedSchema.parse(tryParseJson(stored ?? 'null'));

export const named = <Entry extends { name: string }>(entries: Entry[], name: string): Entry | undefined =>
  entries.find((entry) => entry.name === name);

export const without = <Entry extends { name: string }>(entries: Entry[], name: string): Entry[] =>
  entries.filter((entry) => entry.name !== name);

export const signedOut = (saved: Saved, name: string): Saved => ({
  ...saved,
  signIns: without(saved.signIns, name),
  begun: without(saved.begun, name),
});

/** Locks one kind of secret to a server's address. For any other address it does not exist. */
function locker<Secret>(secrets: Secrets, kind: string) {
  return {
    lock: (secret: Secret, url: string) => secrets.lock(JSON.stringify(secret), `mcp ${kind} ${url}`),
    unlock: (locked: string | null | undefined, url: string): Secret | null =>
      JSON.parse((locked && secrets.unlock(locked, `mcp ${kind} ${url}`)) ?? 'null'),
  };
}

export function savedServers(settings: SharedSettings, secrets: Secrets) {
  return {
    keys: locker<string>(secrets, 'key'),
    grants: locker<Grant>(secrets, 'grant'),
    attempts: locker<Attempt>(secrets, 'attempt'),

    read: () => settings.get('mcp').then(parse),

    /** Gives what was replaced. `change` may be called more than once, and may throw to change nothing. */
    async update(change: (saved: Saved) => Saved): Promise<Saved> {
      let before = parse(null);
      await settings.update('mcp', (stored) => {
        before = parse(stored);
        return JSON.stringify(change(before));
      });
      return before;
    },
  };
}

export type SavedServers = ReturnType<typeof savedServers>;
