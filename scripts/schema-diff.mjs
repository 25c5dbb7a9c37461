// Prints the SQL that would bring a migrated database to prisma/schema.prisma: the body of the next migration.
// With no argument it is SQLite's. With the URL of an empty PostgreSQL database, which it fills, PostgreSQL's.
import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { PrismaBetterSqlite3 } from '@prisma/adapter-better-sqlite3';
import { PrismaPg } from '@prisma/adapter-pg';
import { bindMigrationAwareSqlAdapterFactory } from '@prisma/driver-adapter-utils';
import * as engine from '@prisma/schema-engine-wasm/schema_engine_bg';
import pg from 'pg';
import { ROOT, schemaFor } from './steps.mjs';

const url = process.argv[2];
const provider = url ? 'postgresql' : 'sqlite';

/** SQLite's full-text index, which the schema cannot describe, and the tables that FTS5 keeps it in. */
const SEARCH_TABLES = ['TaskNumber', ...['', '_config', '_data', '_docsize', '_idx'].map((end) => `TaskSearch${end}`)];

async function loadEngine() {
  const folder = dirname(createRequire(import.meta.url).resolve('@prisma/schema-engine-wasm'));
  const imports = /** @type {WebAssembly.Imports} */ (/** @type {unknown} */ ({ './schema_engine_bg.js': engine }));
  const { instance } = await WebAssembly.instantiate(readFileSync(join(folder, 'schema_engine_bg.wasm')), imports);
  engine.__wbg_set_wasm(instance.exports);
  /** @type {() => void} */ (instance.exports.__wbindgen_start)();
}

/** The adapter cannot read the catalog's own types "char" and name, so they are passed off as text. */
function catalogPool() {
  const pool = new pg.Pool({ connectionString: url, allowExitOnIdle: true });
  const query = pool.query.bind(pool);
  /** @type {Record<number, number>} */
  const asText = { 18: 25, 19: 25, 1002: 1009, 1003: 1009 };
  /** @type {(config: pg.QueryConfig, values?: unknown[]) => Promise<pg.QueryResult>} */
  const relabelled = async (config, values) => {
    const result = await query(config, values);
    for (const field of result.fields ?? []) field.dataTypeID = asText[field.dataTypeID] ?? field.dataTypeID;
    return result;
  };
  return Object.assign(pool, { query: relabelled });
}

async function migratedDatabase() {
  const pool = url ? catalogPool() : null;
  const factory = pool ? new PrismaPg(pool) : new PrismaBetterSqlite3({ url: ':memory:' });
  const connection = await factory.connect();
  const folder = join(ROOT, 'prisma/migrations', provider);
  for (const file of readdirSync(folder).sort()) {
    const text = readFileSync(join(folder, file), 'utf8');
    // PostgreSQL's adapter would cut the script at every semicolon, even inside a function.
    await (pool ? pool.query({ text }) : connection.executeScript(text));
  }
  return Object.assign(factory, { connect: async () => connection });
}

await loadEngine();
const content = schemaFor(provider);
const files = [{ path: 'schema.prisma', content }];
const adapter = bindMigrationAwareSqlAdapterFactory(await migratedDatabase());
const schemaEngine = await engine.SchemaEngine.new({ datamodels: [['schema.prisma', content]] }, () => {}, adapter);
const { stdout } = await schemaEngine.diff({
  from: { tag: 'schemaDatasource', files, configDir: ROOT },
  to: { tag: 'schemaDatamodel', files },
  script: true,
  exitCode: null,
  filters: { externalTables: url ? [] : SEARCH_TABLES, externalEnums: [] },
});
process.stdout.write(stdout?.includes('This is an empty migration') ? '' : `${stdout?.trim()}\n`);
