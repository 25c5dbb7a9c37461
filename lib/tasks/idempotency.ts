import { createHash } from 'node:crypto';
import { isRefusal, Refusal } from '../contract/errors';
import type { Idempotency } from '../store/logs';

export const sha256 = (text: string): string => createHash('sha256').update(text).digest('hex');

interface Creation<T> {
  find(idempotencyKey: string): Promise<{ id: string; requestDigest: string | null } | null>;
  read(id: string): Promise<T>;
  /** Refuses with `conflict` when the key is taken. */
  create(): Promise<T>;
}

/** Creates one thing for one Idempotency-Key, even when the requests come at the same moment. */
export async function createOnce<T>(idempotency: Idempotency | undefined, { find, read, create }: Creation<T>) {
  if (!idempotency) return create();
  const { idempotencyKey, requestDigest } = idempotency;

  async function firstWithKey(): Promise<T | null> {
    const first = await find(idempotencyKey);
    if (first && first.requestDigest !== requestDigest)
      throw new Refusal('conflict', 'This Idempotency-Key was already used with a different request.');
    return first && read(first.id);
  }

  try {
    return (await firstWithKey()) ?? (await create());
  } catch (error) {
    const winner = isRefusal(error, 'conflict') && (await firstWithKey());
    if (winner) return winner;
    throw error;
  }
}
