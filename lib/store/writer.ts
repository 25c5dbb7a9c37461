import { setImmediate } from 'node:timers/promises';
import type { Client, Transaction } from './database';
import { asRefusal } from './failures';
import type { Prisma } from './generated/sqlite/client';

/** Rows that are committed together or not at all. */
export interface Change {
  newTask?: Prisma.TaskCreateManyInput;
  events: Prisma.EventCreateManyInput[];
  evidence: Prisma.EvidenceCreateManyInput[];
  update?: { id: string; data: Prisma.TaskUpdateManyMutationInput };
}

interface Pending {
  change: Change;
  resolve(): void;
  reject(error: unknown): void;
}

const TRANSACTION_LIMITS = { maxWait: 10_000, timeout: 120_000 };

export async function applyChanges(transaction: Transaction, changes: Change[]): Promise<void> {
  const tasks = changes.flatMap(({ newTask }) => newTask ?? []);
  const evidence = changes.flatMap((change) => change.evidence);
  if (tasks.length) await transaction.task.createMany({ data: tasks });
  await transaction.event.createMany({ data: changes.flatMap(({ events }) => events) });
  if (evidence.length) await transaction.evidence.createMany({ data: evidence });
  for (const { update } of changes) {
    if (update) await transaction.task.updateMany({ where: { id: update.id }, data: update.data });
  }
}

/** Every write goes through here, one transaction at a time. Changes that wait together share one, and one sync to disk. */
export class Writer {
  private last: Promise<unknown> = Promise.resolve();
  private waiting: Pending[] = [];

  constructor(private readonly client: Client) {}

  commit(change: Change): Promise<void> {
    return new Promise((resolve, reject) => {
      if (this.waiting.push({ change, resolve, reject }) === 1)
        void this.inTurn(() => this.flush(this.waiting.splice(0)));
    });
  }

  transaction<T>(work: (transaction: Transaction) => Promise<T>): Promise<T> {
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

  private run<T>(work: (transaction: Transaction) => Promise<T>): Promise<T> {
    return this.client.$transaction(work, TRANSACTION_LIMITS).catch((error) => Promise.reject(asRefusal(error)));
  }

  private async flush(batch: Pending[]): Promise<void> {
    try {
      await this.run((transaction) =>
        applyChanges(
          transaction,
          batch.map(({ change }) => change),
        ),
      );
      for (const { resolve } of batch) resolve();
    } catch (error) {
      // One change's conflict must not fail the others, so each gets a transaction of its own.
      if (batch.length > 1 && asRefusal(error).code === 'conflict') for (const one of batch) await this.flush([one]);
      else for (const { reject } of batch) reject(error);
    }
  }
}
