import type { Client, Database } from './database';
import { asRefusal, whenUnlocked } from './failures';
import { Writer } from './writer';

/** How the store reaches the database. Both ways fail only with a Refusal. */
export interface Connection {
  read<T>(query: (client: Client) => Promise<T>): Promise<T>;
  writer: Writer;
}

export const connectionTo = (database: Database): Connection => ({
  read: (query) => whenUnlocked(() => query(database.reader)).catch((error) => Promise.reject(asRefusal(error))),
  writer: new Writer(database),
});
