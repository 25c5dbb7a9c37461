// Prints the SQL that would bring the migrated database to prisma/schema.prisma: the body of the next migration.
import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { PrismaBetterSqlite3 } from '@prisma/adapter-better-sqlite3';
import { bindMigrationAwareSqlAdapterFactory } from '@prisma/driver-adapter-utils';
import * as engine from '@prisma/schema-engine-wasm/schema_engine_bg';

const prisma = fileURLToPath(new URL('../prisma', import.meta.url));

async function loadEngine() {
  const folder = dirname(createRequire(import.meta.url).resolve('@prisma/schema-engine-wasm'));
  const imports = /** @type {WebAssembly.Imports} */ (/** @type {unknown} */ ({ './schema_engine_bg.js': engine }));
  const { instance } = await WebAssembly.instantiate(readFileSync(join(folder, 'schema_engine_bg.wasm')), imports);
  engine.__wbg_set_wasm(instance.exports);
  /** @type {() => void} */ (instance.exports.__wbindgen_start)();
}

async function migratedDatabase() {
  const factory = new PrismaBetterSqlite3({ url: ':memory:' });
  const connection = await factory.connect();
  const folder = join(prisma, 'migrations/sqlite');
  for (const file of readdirSync(folder).sort())
    await connection.executeScript(readFileSync(join(folder, file), 'utf8'));
  return Object.assign(factory, { connect: async () => connection });
}

await loadEngine();
const content = readFileSync(join(prisma, 'schema.prisma'), 'utf8');
const files = [{ path: 'schema.prisma', content }];
const adapter = bindMigrationAwareSqlAdapterFactory(await migratedDatabase());
const schemaEngine = await engine.SchemaEngine.new({ datamodels: [['schema.prisma', content]] }, () => {}, adapter);
const { stdout } = await schemaEngine.diff({
  from: { tag: 'schemaDatasource', files, configDir: prisma },
  to: { tag: 'schemaDatamodel', files },
  script: true,
  exitCode: null,
  filters: { externalTables: [], externalEnums: [] },
});
process.stdout.write(stdout?.includes('This is an empty migration') ? '' : `${stdout?.trim()}\n`);
