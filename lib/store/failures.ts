import { isRefusal, Refusal } from '../contract/errors';
import { logError } from '../logger';

/** Prisma's codes for a key that is taken, and for a row whose parent is gone. */
const CONFLICTS = ['P2002', 'P2003'];

type Cause = { cause?: { originalCode?: string; kind?: string } };

/** The database's own code, such as SQLITE_FULL or 53100, which Prisma wraps. */
function driverCode(error: unknown): string | null {
  const { cause } = (error as { meta?: { driverAdapterError?: Cause } }).meta?.driverAdapterError ?? (error as Cause);
  return cause?.originalCode ?? cause?.kind ?? null;
}

/** Turns whatever the database throws into one of the two things that a caller can act on. */
export function asRefusal(error: unknown): Refusal {
  if (isRefusal(error)) return error;
  if (CONFLICTS.includes((error as { code?: string }).code ?? '')) {
    return new Refusal('conflict', 'Something else changed this at the same moment.');
  }
  logError('store.failed', error, { cause: driverCode(error) });
  return new Refusal(
    'storage_unavailable',
    'The database cannot be used right now. Check its disk space and connection, then try again.',
  );
}

/** PostgreSQL rolled one of two waiting transactions back, and it can simply be tried again. */
export const isDeadlock = (error: unknown): boolean =>
  /\bP2034\b|\b40P01\b|deadlock detected/.test(`${(error as { code?: string }).code} ${String(error)}`);
