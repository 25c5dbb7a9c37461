import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { packagePath } from '../../lib/installation';
import { cleanEnv, COMMAND } from '../../lib/testing/server';
import { configFor, EXAMPLE, median, medianTime, ms, report, time, withServer } from './tools';

async function timeToStart(dataDir: string): Promise<number> {
  const began = performance.now();
  const env = { ...cleanEnv(), PORT: '0', PROOFRUN_DATA_DIR: dataDir } as unknown as NodeJS.ProcessEnv;
  const child = spawn('npm', ['start', '--silent'], { cwd: packagePath(''), env, detached: true });
  for await (const line of createInterface(child.stdout)) {
    const url = /ready at (\S+)/.exec(line)?.[1];
    if (url && (await fetch(`${url}/api/health`)).ok) break;
  }
  const taken = performance.now() - began;
  process.kill(-child.pid!, 'SIGKILL');
  await once(child, 'exit');
  return taken;
}

export const commands = (modelUrl: string) =>
  withServer(configFor(modelUrl), async (server) => {
    const { id } = await server.api('POST', '/api/tasks?wait=true', EXAMPLE);
    const files = {
      'task.json': EXAMPLE,
      'receipt.json': await server.api('GET', `/api/tasks/${id}/receipt`),
      'key.json': await server.api('GET', '/api/keys'),
    };
    for (const [name, content] of Object.entries(files)) writeFileSync(join(server.dir, name), JSON.stringify(content));
    const proofrun = (args: string) => () =>
      execFileSync(process.execPath, [COMMAND, ...args.split(' ')], {
        cwd: server.dir,
        env: cleanEnv() as NodeJS.ProcessEnv,
      });

    const starts = [];
    for (let run = 0; run < 3; run++) starts.push(await timeToStart(join(server.dir, 'started')));
    report('npm start, once built, to a healthy answer', ms(median(starts)));
    report('proofrun run on one task, from cold', ms(await medianTime(5, proofrun('run task.json'))));
    report('proofrun verify', ms(await medianTime(5, proofrun('verify receipt.json --key key.json'))));

    for (const [tasks, trials] of [
      [100, 1000],
      [100_000, 1],
    ] as const) {
      let suite = { id: '' };
      const taken = await time(
        async () => (suite = await server.api('POST', '/api/suites', { tasks: Array(tasks).fill(EXAMPLE), trials })),
      );
      report(`Accepting a suite of ${tasks} tasks × ${trials} trials`, ms(taken));
      await server.api('POST', `/api/suites/${suite.id}/cancel`, {});
    }
  });
