import { setTimeout as sleep } from 'node:timers/promises';
import { abortable } from '../abortable';
import { isRefusal, Refusal } from '../contract/errors';
import { logError } from '../logger';

/** A key that is taken, or a row whose parent is gone. */
const CONFLICTS = ['UniqueConstraintViolation', 'ForeignKeyConstraintViolation'];

type DriverError = { cause?: { originalCode?: string; kind?: string } };

/** What the database itself said, which Prisma wraps. */
const causeOf = (error: unknown) =>
  ((error as { meta?: { driverAdapterError?: DriverError } }).meta?.driverAdapterError ?? (error as DriverError)).cause;

const unavailable = () =>
  new Refusal(
    'storage_unavailable',
    'The database cannot be used right now. Check its disk space, its connection and whether another program has locked it, then try again.',
  );

/** Turns whatever the database throws into one of the two things that a caller can act on. */
export function asRefusal(error: unknown): Refusal {
  if (isRefusal(error)) return error;
  const { kind, originalCode } = causeOf(error) ?? {};
  if (kind && CONFLICTS.includes(kind))
    return new Refusal('conflict', 'Something else changed this at the same moment.');
  logError('store.failed', error, { cause: originalCode ?? kind ?? null });
  return unavailable();
}

/** PostgreSQL rolled one of two waiting transactions back, and it can simply be tried again. */
export const isDeadlock = (error: unknown): boolean =>
  /\bP2034\b|\b40P01\b|deadlock detected/.test(`${(error as { code?: string }).code} ${String(error)}`);

const LOCK_PATIENCE_MS = 5000;
const LOCK_RETRY_MS = 50;

const isLocked = (error: unknown) => causeOf(error)?.originalCode?.startsWith('SQLITE_BUSY') ?? false;

/** Tries again while another program holds SQLite's lock. The driver's own way to wait would stop the whole server. */
export async function whenUnlocked<T>(work: () => Promise<T>): Promise<T> {
  const deadline = performance.now() + LOCK_PATIENCE_MS;
  for (;;) {
    try {
      return await work();
    } catch (error) {
      if (!isLocked(error) || performance.now() > deadline) throw error;
      await sleep(LOCK_RETRY_MS);
    }
  }
}

const PROMPT_MS = 3000;

/** For health and metrics. A frozen database gives no error, and whoever asks must hear of it before their own time-out. */
export async function promptly<T>(work: Promise<T>): Promise<T> {
  const timeout = AbortSignal.timeout(PROMPT_MS);
  try {
    return await abortable(work, timeout);
  } catch (error) {
    throw timeout.aborted ? unavailable() : error;
  }
}
