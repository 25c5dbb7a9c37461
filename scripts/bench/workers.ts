import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { suiteRequestSchema } from '../../lib/api/suite-request';
import { readSettings } from '../../lib/config/settings';
import { PROVIDER_TYPES } from '../../lib/models/provider-types/registry';
import { openRuntime } from '../../lib/runtime';
import { startCluster } from '../../lib/testing/cluster';
import { COMMAND } from '../../lib/testing/server';
import { configFor, EXAMPLE, perSecond, report, untilVerified } from './tools';

const TASKS_PER_WORKER = 400;

/** The suites are submitted from here, since a server would be a worker too. */
async function compareWorkers(modelUrl: string, databaseUrl: string, folder: string): Promise<void> {
  const env = {
    PROOFRUN_DATABASE_URL: databaseUrl,
    PROOFRUN_DATA_DIR: folder,
    PROOFRUN_CONFIG: join(folder, 'config.json'),
  };
  writeFileSync(env.PROOFRUN_CONFIG, JSON.stringify(configFor(modelUrl)));
  const runtime = await openRuntime(readSettings(env, PROVIDER_TYPES));
  async function rate(trials: number) {
    const { id } = await runtime.suites.submit(
      suiteRequestSchema.parse({ tasks: [EXAMPLE], models: ['bench/slow'], trials }),
    );
    return perSecond(await untilVerified(() => runtime.suites.get(id)));
  }

  const children: ChildProcess[] = [];
  const rates: number[] = [];
  try {
    for (const count of [1, 2]) {
      children.push(
        spawn(process.execPath, [COMMAND, 'worker'], {
          env: { ...process.env, ...env },
          stdio: ['ignore', 'pipe', 'ignore'],
        }),
      );
      await once(children.at(-1)!.stdout!, 'data');
      await rate(100 * count);
      rates.push(await rate(TASKS_PER_WORKER * count));
    }
  } finally {
    for (const child of children) child.kill('SIGKILL');
    await runtime.close();
  }
  const [one, two] = rates as [number, number];
  report(
    'Two workers over one, with 200 ms a turn',
    `${(two / one).toFixed(2)} (${two.toFixed(1)} / ${one.toFixed(1)} a second)`,
  );
}

export async function workers(modelUrl: string): Promise<void> {
  const cluster = await startCluster().catch((error: Error) =>
    report('Two workers over one', `not measured. ${error.message}`),
  );
  if (!cluster) return;
  const folder = mkdtempSync(join(tmpdir(), 'proofrun-bench-'));
  try {
    await compareWorkers(modelUrl, cluster.url, folder);
  } finally {
    await cluster.dispose();
    rmSync(folder, { recursive: true });
  }
}
