import { setImmediate } from 'node:timers/promises';
import { applyChanges, type Change } from './changes';
import type { Database, Session, Transaction } from './database';
import { asRefusal } from './failures';
import { settleRuns, type RunEnding } from './suite-runs';

type Work<T> = (transaction: Transaction, session: Session) => Promise<T>;

interface Pending {
  change: Change;
  runEnding?: RunEnding;
  resolve(): void;
  reject(error: unknown): void;
}

const TRANSACTION_LIMITS = { maxWait: 10_000, timeout: 120_000 };

/** Every write goes through here, one transaction at a time. Changes that wait together share one, and one sync to disk. */
export class Writer {
  private last: Promise<unknown> = Promise.resolve();
  private waiting: Pending[] = [];

  constructor(private readonly database: Database) {}

  commit(change: Change, runEnding?: RunEnding): Promise<void> {
    return new Promise((resolve, reject) => {
      if (this.waiting.push({ change, runEnding, resolve, reject }) === 1)
        void this.inTurn(() => this.flush(this.waiting.splice(0)));
    });
  }

  transaction<T>(work: Work<T>): Promise<T> {
    return this.inTurn(() => this.run(work));
  }

  async idle(): Promise<void> {
    await this.inTurn(async () => {});
  }

  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    // The SQLite driver is synchronous: without this pause, a run of writes would starve every request.
    const result = this.last.then(() => setImmediate()).then(work);
    this.last = result.catch(() => {});
    return result;
  }

  private run<T>(work: Work<T>): Promise<T> {
    const { writer, enqueue } = this.database;
    const inSession = (transaction: Transaction) =>
      work(transaction, { transaction, enqueue: async (tasks) => enqueue?.(transaction, tasks) });
    return writer.$transaction(inSession, TRANSACTION_LIMITS).catch((error) => Promise.reject(asRefusal(error)));
  }

  private async flush(batch: Pending[]): Promise<void> {
    try {
      await this.run(async (_, session) => {
        await applyChanges(
          session,
          batch.map(({ change }) => change),
        );
        await settleRuns(
          session,
          batch.flatMap(({ runEnding }) => runEnding ?? []),
        );
      });
      for (const { resolve } of batch) resolve();
    } catch (error) {
      // One change's conflict must not fail the others, so each gets a transaction of its own.
      if (batch.length > 1 && asRefusal(error).code === 'conflict') for (const one of batch) await this.flush([one]);
      else for (const { reject } of batch) reject(error);
    }
  }
}
