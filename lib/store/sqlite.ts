import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { PrismaBetterSqlite3 } from '@prisma/adapter-better-sqlite3';
import Sqlite from 'better-sqlite3';
import { StartError } from '../contract/errors';
import { messageOf } from '../text/wording';
import type { Database } from './database';
import { PrismaClient } from './generated/sqlite/client';
import { migrationsAfter, type Migration } from './migrations';
import { sqliteIndex } from './search/indexes';

export const DATABASE_FILE = 'proofrun.db';

/** The operating system holds this lock for the process, so a crash cannot leave it behind. */
function lockFolder(folder: string): Sqlite.Database {
  const lock = new Sqlite(join(folder, 'lock'), { timeout: 0 });
  try {
    lock.pragma('journal_mode = MEMORY');
    return lock.exec('BEGIN EXCLUSIVE');
  } catch (error) {
    lock.close();
    if ((error as { code?: string }).code !== 'SQLITE_BUSY') throw error;
    throw new StartError(
      `Another Proofrun is using the data folder ${folder}; stop it, or set PROOFRUN_DATA_DIR to another folder.`,
    );
  }
}

function applyMigration(database: Sqlite.Database, { version, sql, rewriteSearchText }: Migration): void {
  if (rewriteSearchText)
    database.function('rewrite', rewriteSearchText).exec('UPDATE "Task" SET "searchText" = rewrite("searchText")');
  database.exec(sql).pragma(`user_version = ${version}`);
}

function migrate(file: string): void {
  const database = new Sqlite(file);
  try {
    const migrations = migrationsAfter('sqlite', database.pragma('user_version', { simple: true }) as number);
    database.pragma('journal_mode = WAL');
    // A migration may rebuild a table, and dropping the old one must not cascade.
    database.pragma('foreign_keys = OFF');
    for (const migration of migrations) database.transaction(applyMigration)(database, migration);
  } finally {
    database.close();
  }
}

const connect = (file: string) =>
  new PrismaClient({
    adapter: new PrismaBetterSqlite3({ url: `file:${file}`, timeout: 0 }, { timestampFormat: 'unixepoch-ms' }),
  });

export async function openSqlite(folder: string): Promise<Database> {
  const file = join(folder, DATABASE_FILE);
  let lock: Sqlite.Database | undefined;
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    lock = lockFolder(folder);
    migrate(file);
  } catch (error) {
    lock?.close();
    throw error instanceof StartError
      ? error
      : new StartError(`The database ${file} cannot be opened: ${messageOf(error)}.`);
  }
  const [reader, writer] = [connect(file), connect(file)];
  await writer.$executeRaw`PRAGMA synchronous = FULL`;
  return {
    reader,
    writer,
    searchIndex: sqliteIndex,
    async close() {
      await Promise.all([reader.$disconnect(), writer.$disconnect()]);
      lock.close();
    },
  };
}

/** Reads one setting without taking the folder, which a server may be using. Null when there is none to read. */
export function peekSetting(folder: string, name: string): string | null {
  let database: Sqlite.Database | undefined;
  try {
    database = new Sqlite(join(folder, DATABASE_FILE), { readonly: true });
    return (
      (database.prepare('SELECT value FROM Setting WHERE name = ?').pluck().get(name) as string | undefined) ?? null
    );
  } catch {
    return null;
  } finally {
    database?.close();
  }
}
