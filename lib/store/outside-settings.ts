// The settings of a deployment, for a command that runs beside it on a temporary database. A copy would not do: a
// refresh token works once, so its successor must be written back.
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import type { SharedSettings } from './settings';
import { DATABASE_FILE, peekSetting } from './sqlite';

interface Place {
  read(name: string): Promise<string | null>;
  /** False if another writer was first. */
  replace(name: string, old: string, value: string): Promise<boolean>;
}

const inFolder = (folder: string): Place => ({
  read: async (name) => peekSetting(folder, name),
  async replace(name, old, value) {
    const database = new Sqlite(join(folder, DATABASE_FILE), { fileMustExist: true });
    try {
      database.pragma('synchronous = FULL');
      const statement = database.prepare('UPDATE Setting SET value = ? WHERE name = ? AND value = ?');
      return statement.run(value, name, old).changes > 0;
    } finally {
      database.close();
    }
  },
});

function onPostgresql(url: string): Place {
  async function query(text: string, values: string[]) {
    const pool = (await import('./postgresql')).poolFor(url, 1);
    return pool.query<{ value: string }>(text, values).finally(() => pool.end());
  }
  return {
    // As in a folder, a database that cannot be read has no settings: most runs need none.
    read: (name) =>
      query('SELECT value FROM "Setting" WHERE name = $1', [name]).then(
        ({ rows }) => rows[0]?.value ?? null,
        () => null,
      ),
    async replace(name, old, value) {
      const { rowCount } = await query('UPDATE "Setting" SET value = $1 WHERE name = $2 AND value = $3', [
        value,
        name,
        old,
      ]);
      return Boolean(rowCount);
    },
  };
}

/** It changes only settings that exist, and never creates or migrates a database. */
export function outsideSettings({
  dataDir,
  databaseUrl,
}: {
  dataDir: string;
  databaseUrl?: string | null;
}): SharedSettings {
  const place = databaseUrl ? onPostgresql(databaseUrl) : inFolder(dataDir);
  return {
    get: place.read,
    async update(name, change) {
      for (;;) {
        const old = await place.read(name);
        if (old === null) throw new Error(`The setting ${name} cannot be read.`);
        if (await place.replace(name, old, change(old))) return;
      }
    },
  };
}
