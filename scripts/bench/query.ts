import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { configFor, longestWaitDuring, ms, report, time, withServer } from './tools';

const ROWS = 1_000_000;
const REGIONS = ['North', 'South', 'East', 'West'];

const centsOf = (row: number) => 100 + ((row * 7919) % 99_900);

const lineOf = (row: number) =>
  [row + 1, `2024-0${(row % 9) + 1}-15`, REGIONS[row % 4], `Item ${row % 500}`, (centsOf(row) / 100).toFixed(2)].join();

export const query = (modelUrl: string) =>
  withServer(configFor(modelUrl), async (server) => {
    const rows = Array.from({ length: ROWS }, (_, row) => row);
    const csv = ['Order,Date,Region,Product,Amount', ...rows.map(lineOf)].join('\n');
    writeFileSync(join(server.dir, '.proofrun/sources/orders.csv'), csv);
    const north = rows.filter((row) => row % 4 === 0).reduce((sum, row) => sum + centsOf(row), 0) / 100;

    async function run(model: string) {
      const { id } = await server.api('POST', '/api/tasks', { message: 'Add up the orders.', model });
      await (await fetch(`${server.url}/api/tasks/${id}/events`)).text();
      return (await server.api('GET', `/api/tasks/${id}`)).evidence[0];
    }
    async function requireSum() {
      const { output, error } = await run('bench/analyst');
      if (output?.rows[1][2] !== north) throw new Error(`The sum is not ${north}: ${error ?? output.rows}`);
    }
    // Each route's code is loaded once, whatever the task.
    await run('bench/quick');
    await server.api('GET', '/api/health');
    let taken = 0;
    const wait = await longestWaitDuring(server, async () => {
      taken = await time(requireSum);
    });
    report('A task that groups and sums a million rows', ms(taken));
    report('The longest wait for another request meanwhile', ms(wait));
  });
