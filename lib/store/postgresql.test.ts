import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { connect, createServer, type Socket } from 'node:net';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packagePath } from '../installation';
import { query } from '../testing/cluster';
import { freshDatabase, takeAway, testDatabase } from '../testing/database';
import { captureLog } from '../testing/log';
import { mcpServers } from '../testing/processes';
import { startProduct } from '../testing/product';
import { call, gate, say } from '../testing/scripted-model';
import { migrationsAfter } from './migrations';
import { openPostgresql } from './postgresql';

test('the migrations lead to the schema', async () => {
  const args = [packagePath('scripts/schema-diff.mjs'), await freshDatabase()];
  expect(execFileSync(process.execPath, args, { encoding: 'utf8' })).toBe('');
});

test('servers that start together migrate once', async () => {
  const url = await freshDatabase();
  await Promise.all([1, 2, 3, 4].map(async () => (await openPostgresql(url)).close()));
  expect(await query(url, 'SELECT version FROM proofrun_meta.migrations ORDER BY 1')).toEqual(
    migrationsAfter('postgresql', 0).map(({ version }) => ({ version })),
  );
});

test('a database newer than the code is refused', async () => {
  const url = await freshDatabase('TEMPLATE migrated');
  await query(url, 'INSERT INTO proofrun_meta.migrations SELECT max(version) + 1 FROM proofrun_meta.migrations');
  await expect(openPostgresql(url)).rejects.toThrow('newer Proofrun');
});

test('a database that could not hold every text is refused', async () => {
  await expect(openPostgresql(await freshDatabase('TEMPLATE template0 ENCODING LATIN1'))).rejects.toThrow('UTF8');
});

test('a wrong password is named, and not quoted', async () => {
  const url = Object.assign(new URL(await freshDatabase()), { password: 'hunter2' });
  await expect(openPostgresql(url.href)).rejects.toThrow(/^(?!.*hunter2).*password authentication failed/);
});

test('a server with another signing key, or with none, refuses to start', async () => {
  const [ours, theirs] = [await startProduct({ work: false }), await startProduct({ work: false })];
  const { PROOFRUN_DATABASE_URL } = ours.joinEnv;
  await expect(startProduct({ env: { ...theirs.joinEnv, PROOFRUN_DATABASE_URL } })).rejects.toThrow(
    'is not this database’s',
  );
  await expect(startProduct({ env: { PROOFRUN_DATABASE_URL } })).rejects.toThrow('is missing');
});

test('a database that is away is a 503 and no tool is called; when it is back, so is the product', async () => {
  const logged = captureLog();
  const product = await startProduct({ config: { mcpServers, concurrency: 1 } });
  const [calls, held, tools] = [join(product.folder, 'calls'), gate(), ['unruly__act']];
  const act = call('unruly__act', { log: calls, reply: { content: [] } });
  const running = await product.begin([{ ...act, text: [held] }], { tools });
  await expect.poll(() => running.requests.length).toBe(1);
  const queued = await product.begin([say('Later.')]);

  const bringBack = await takeAway(product.joinEnv.PROOFRUN_DATABASE_URL);
  held.open();
  await expect.poll(logged).toContain('store.failed');
  await expect(product.submit()).rejects.toMatchObject({ status: 503 });
  await expect(product.runtime.checkHealth()).rejects.toMatchObject({ status: 503 });
  await bringBack();

  await expect.poll(() => product.runtime.checkHealth()).toBeUndefined();
  expect((await product.tasks.ended(running.id)).execution.reason).toBe('interrupted');
  expect(existsSync(calls)).toBe(false);
  expect((await product.tasks.ended(queued.id)).answer).toBe('Later.');
  await product.run([act, say('Done.')], { tools });
  expect(readFileSync(calls, 'utf8')).toBe('act\n');
});

test('health answers when the database is frozen', async () => {
  const url = new URL((await testDatabase())!);
  const database = { host: url.hostname, port: Number(url.port) };
  const sockets: Socket[] = [];
  const relay = createServer((client) => {
    const server = connect(database);
    sockets.push(
      client.on('error', () => {}),
      server.on('error', () => {}),
    );
    client.pipe(server).pipe(client);
  });
  await once(relay.listen(0, '127.0.0.1'), 'listening');
  url.port = String(relay.address().port);
  const product = await startProduct({ work: false, env: { PROOFRUN_DATABASE_URL: url.href } });

  await product.runtime.checkHealth();
  for (const socket of sockets) socket.cork();
  await expect(product.runtime.checkHealth()).rejects.toMatchObject({ status: 503 });
  for (const socket of sockets) socket.uncork();
  await product.runtime.checkHealth();
  await product.stop();
  relay.close();
});
