import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { StartError } from '../contract/errors';
import { packagePath } from '../installation';
import { searchable } from './search/words';

export interface Migration {
  version: number;
  sql: string;
  /** What SQL cannot do: it is applied to each task's `searchText` first, in the same transaction. */
  rewriteSearchText?: (text: string) => string;
}

const REWRITES: Record<string, Migration['rewriteSearchText']> = { '0004_search.sql': searchable };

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
    .map((file, index) => ({
      version: index + 1,
      sql: readFileSync(join(folder, file), 'utf8'),
      rewriteSearchText: REWRITES[file],
    }))
    .slice(version);
}
