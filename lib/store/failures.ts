import { isRefusal, Refusal } from '../contract/errors';
import { logError } from '../logger';

/** A key that is taken, or a row whose parent is gone. */
const CONFLICTS = ['UniqueConstraintViolation', 'ForeignKeyConstraintViolation'];

type DriverError = { cause?: { originalCode?: string; kind?: string } };

/** What the database itself said, which Prisma wraps. */
const causeOf = (error: unknown) =>
  ((error as { meta?: { driverAdapterError?: DriverError } }).meta?.driverAdapterError ?? (error as DriverError)).cause;

/** Turns whatever the database throws into one of the two things that a caller can act on. */
export function asRefusal(error: unknown): Refusal {
  if (isRefusal(error)) return error;
  const { kind, originalCode } = causeOf(error) ?? {};
  if (kind && CONFLICTS.includes(kind))
    return new Refusal('conflict', 'Something else changed this at the same moment.');
  logError('store.failed', error, { cause: originalCode ?? kind ?? null });
  return new Refusal(
    'storage_unavailable',
    'The database cannot be used right now. Check its disk space and connection, then try again.',
  );
}

/** PostgreSQL rolled one of two waiting transactions back, and it can simply be tried again. */
export const isDeadlock = (error: unknown): boolean =>
  /\bP2034\b|\b40P01\b|deadlock detected/.test(`${(error as { code?: string }).code} ${String(error)}`);
