import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { StartError } from '../contract/errors';
import { packagePath } from '../installation';

export interface Migration {
  version: number;
  sql: string;
}

/** The migrations that a database at `version` still needs, in order. */
export function migrationsAfter(provider: 'sqlite' | 'postgresql', version: number): Migration[] {
  const folder = packagePath(`prisma/migrations/${provider}`);
  const files = readdirSync(folder)
    .filter((file) => file.endsWith('.sql'))
    .sort();
  if (version > files.length) {
    throw new StartError(
      `The database was written by a newer Proofrun (format ${version}; this one knows ${files.length}), so upgrade to open it.`,
    );
  }
  return files
    .map((file, index) => ({ version: index + 1, sql: readFileSync(join(folder, file), 'utf8') }))
    .slice(version);
}
