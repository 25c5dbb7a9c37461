import type { Server } from '../../lib/testing/server';
import { configFor, medianTime, ms, report, runSuite, withServer, residentMebibytes } from './tools';

/** The oldest task of each server, so that a search for it must get past all the others. */
const addRareTask = (server: Server) =>
  server.api('POST', '/api/tasks?wait=true', { message: 'Calculate 1+1 for Grünwald', model: 'builtin/rules' });

async function search(server: Server, q: string, expected: number): Promise<void> {
  const { tasks } = await server.api('GET', `/api/tasks?${new URLSearchParams({ q })}`);
  if (tasks.length !== expected) throw new Error(`The search for ${q} found ${tasks.length}, not ${expected}.`);
}

async function readTimes(server: Server, suiteId: string): Promise<Record<string, number>> {
  const get = (path: string) => server.api('GET', path);
  const { tasks } = await get('/api/tasks?limit=1');
  const reads = {
    'History page': () => Promise.all([get('/api/tasks'), get('/api/stats')]),
    'History page, filtered by status and model': () => get('/api/tasks?status=verified&model=bench/quick'),
    'One task': () => get(`/api/tasks/${tasks[0].id}`),
    'Suite progress': () => get(`/api/suites/${suiteId}`),
    'Search for a rare word': () => search(server, 'grunwald', 1),
    'Search for a common word': () => search(server, 'calculate', 50),
    'Search for both': () => search(server, 'calculate grunwald', 1),
  };
  const times: Record<string, number> = {};
  for (const [name, read] of Object.entries(reads)) {
    await medianTime(500, read); // so that neither size is measured cold
    times[name] = await medianTime(300, read);
  }
  return times;
}

/** One server gets 100,000 tasks, the last 80,000 on the quicker built-in rules. Another gets 10,000. */
export const scale = (modelUrl: string) =>
  withServer(configFor(modelUrl), async (server) => {
    await addRareTask(server);
    await runSuite(server, 2000);
    const early = await residentMebibytes(server);
    await runSuite(server, 18_000);
    const late = await residentMebibytes(server);
    report(
      'Memory after 20,000 tasks, over that after 2,000',
      `${(late / early).toFixed(2)} (${late.toFixed(0)} / ${early.toFixed(0)} MiB)`,
    );
    const large = await runSuite(server, 80_000, 'builtin/rules');
    report('Memory after 100,000 tasks', `${(await residentMebibytes(server)).toFixed(0)} MiB`);

    const many = await readTimes(server, large.id);
    await withServer(configFor(modelUrl), async (other) => {
      await addRareTask(other);
      const few = await readTimes(other, (await runSuite(other, 10_000)).id);
      for (const [name, taken] of Object.entries(many)) {
        report(
          `${name}: with 100,000 tasks, over 10,000`,
          `${(taken / few[name]!).toFixed(2)} (${ms(taken)} / ${ms(few[name]!)})`,
        );
      }
    });
  });
