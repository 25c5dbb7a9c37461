// graphile-worker leaves a dead worker's jobs locked for hours. So workers say that they live, and free those who do not.
import { setTimeout as sleep } from 'node:timers/promises';
import type pg from 'pg';
import { logError, logEvent } from '../logger';
import { JOB } from '../store/jobs';
import type { QueueParts } from './queue';

const BEAT_MS = 2000;
const LEASE = "interval '12 seconds'";
const NOW = "(now() AT TIME ZONE 'UTC')";
/** After an outage every lease looks expired, so the living get time to renew theirs. */
const BEATS_BEFORE_JUDGING = 3;

interface Own {
  poolIds: Set<string>;
  running: ReadonlyMap<string, unknown>;
}

async function renew(pool: pg.Pool, { poolIds }: Own): Promise<void> {
  await pool.query(
    `INSERT INTO "Worker" SELECT unnest($1::text[]), ${NOW} ON CONFLICT (id) DO UPDATE SET "seenAt" = ${NOW}`,
    [[...poolIds]],
  );
}

async function freeTheDead(pool: pg.Pool, own: Own, endAbandoned: QueueParts['endAbandoned']): Promise<void> {
  await pool.query(`DELETE FROM "Worker" WHERE "seenAt" < ${NOW} - ${LEASE}`);
  const { rows: jobs } = await pool.query<{ key: string; owner: string; priority: number; alive: boolean }>(
    `SELECT key, locked_by AS owner, priority, locked_by IN (SELECT id FROM "Worker") AS alive
     FROM graphile_worker.jobs WHERE key IS NOT NULL AND locked_at < now() - ${LEASE}`,
  );
  const orphans = jobs.filter(({ alive }) => !alive);
  if (orphans.length) {
    // Ended here and not by whoever next gets the job, since every worker may be busy.
    await Promise.all(orphans.map(({ key }) => endAbandoned(key)));
    await pool.query('SELECT graphile_worker.force_unlock_workers($1)', [
      [...new Set(orphans.map(({ owner }) => owner))],
    ]);
    logEvent('warn', 'queue.freed_dead_workers', { jobs: orphans.length });
  }
  // A job can be locked for us by a reply that never came. Adding its key again makes a new one.
  for (const { key, priority } of jobs.filter(({ key, owner }) => own.poolIds.has(owner) && !own.running.has(key))) {
    const add =
      'SELECT graphile_worker.add_job($1, to_json($2::text), job_key := $2, priority := $3, max_attempts := $4)';
    await pool.query(add, [JOB.name, key, priority, JOB.attempts]);
  }
}

/** A worker that comes back deletes the job that it had, though another may have taken it over and then died. */
async function endTheJobless(pool: pg.Pool, endAbandoned: QueueParts['endAbandoned']): Promise<void> {
  const { rows } = await pool.query<{ id: string }>(
    `SELECT id FROM "Task" AS task
     WHERE status = 'running' AND NOT EXISTS (SELECT FROM graphile_worker.jobs WHERE key = task.id)`,
  );
  await Promise.all(rows.map(({ id }) => endAbandoned(id)));
}

/** graphile-worker gives away any job that has been locked for four hours, and a task may run for longer. */
async function keepLongJobs(pool: pg.Pool, { poolIds, running }: Own): Promise<void> {
  if (!running.size) return;
  await pool.query(
    `UPDATE graphile_worker._private_jobs SET locked_at = now()
     WHERE key = ANY($1) AND locked_by = ANY($2) AND locked_at < now() - interval '1 hour'`,
    [[...running.keys()], [...poolIds]],
  );
}

/** Returns the function that stops it. */
export function keepLeases(pool: pg.Pool, own: Own, endAbandoned: QueueParts['endAbandoned']): () => Promise<void> {
  const stop = new AbortController();
  let [beats, freeing] = [0, undefined as Promise<void> | undefined];
  const beating = (async () => {
    while (!stop.signal.aborted) {
      beats = await renew(pool, own).then(
        () => beats + 1,
        () => 0,
      );
      // Beside the beats, so that a slow clean-up does not cost this worker its own lease.
      if (beats > BEATS_BEFORE_JUDGING)
        freeing ??= freeTheDead(pool, own, endAbandoned)
          .then(() => endTheJobless(pool, endAbandoned))
          .then(() => keepLongJobs(pool, own))
          .catch((error: unknown) => logError('queue.upkeep_failed', error))
          .finally(() => (freeing = undefined));
      await sleep(BEAT_MS, undefined, { signal: stop.signal }).catch(() => {});
    }
  })();
  return async () => {
    stop.abort();
    await beating;
    await freeing;
  };
}
