import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { packagePath } from '../../installation';
import { tempFolder, writeFiles } from '../../testing/product';
import { Folder } from '../folder';
import { createQueryRunner } from './runner';

const ENDLESS = 'with recursive n(i) as (select 1 union all select i + 1 from n) select count(*) from n';

function table() {
  const root = tempFolder();
  writeFiles(root, { 'a.csv': 'a\n1\n2' });
  return new Folder(root, () => false).find('a.csv');
}

test('a query that never ends is stopped', async () => {
  const query = createQueryRunner({ querySeconds: 1 });
  await expect(query(await table(), ENDLESS)).rejects.toThrow('The query took longer than 1 second.');
});

test('a query that fills the memory is stopped', async () => {
  const hoard =
    'with recursive n(i, x) as (select 1, 0 union select i + 1, randomblob(99999) from n) select count(*) from n';
  await expect(createQueryRunner({ mebibytes: 200 })(await table(), hoard)).rejects.toThrow('more than 200 MiB');
});

test('a cancel ends the process', async () => {
  const query = createQueryRunner({ querySeconds: 600 });
  await expect(query(await table(), ENDLESS, AbortSignal.timeout(500))).rejects.toMatchObject({ name: 'TimeoutError' });
});

test('the process ends with a server that is killed', async () => {
  const { file, path } = await table();
  const request = JSON.stringify({ file, path, sql: ENDLESS });
  const folder = tempFolder();
  writeFiles(folder, {
    'server.cjs': `
      const child = require('node:child_process').fork(${JSON.stringify(packagePath('dist/query.mjs'))});
      child.on('message', () => process.send('running'));
      child.send({ ...${request}, watch: { serverPid: process.pid, mebibytes: 1000 } });`,
  });
  const server = fork(join(folder, 'server.cjs'), { execArgv: [], silent: true });
  onTestFinished(() => void server.kill('SIGKILL'));
  await once(server, 'message');
  server.kill('SIGKILL');
  // The query's process shares this pipe, so it closes only when that has ended too.
  expect(await server.stdout!.toArray()).toEqual([]);
});
