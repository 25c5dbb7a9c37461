import { fork } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Suite } from '../../lib/contract/suites';
import { readJudgeSetup } from '../../lib/judges/builtin/setup';
import { Server } from '../../lib/testing/server';

export const CONCURRENCY = 16;

export const EXAMPLE = {
  message: 'Calculate (128+64)*3 using the calculator',
  requirements: { workflow: 'calculation', criteria: [{ kind: 'calculation_matches', value: '576' }] },
};

export const report = (what: string, figure: string): void => console.log(`  ${what.padEnd(72)} ${figure}`);

export const ms = (value: number): string => `${value.toFixed(value < 100 ? 1 : 0)} ms`;

export const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1]!;

export async function time(work: () => unknown): Promise<number> {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

export async function medianTime(times: number, work: () => unknown): Promise<number> {
  const taken = [];
  for (let run = 0; run < times; run++) taken.push(await time(work));
  return median(taken);
}

export async function longestWaitDuring(server: Server, work: () => Promise<unknown>): Promise<number> {
  let isDone = false;
  let longest = 0;
  const working = work().finally(() => {
    isDone = true;
  });
  while (!isDone) {
    longest = Math.max(longest, await time(() => server.api('GET', '/api/health')));
    await sleep(10);
  }
  await working;
  return longest;
}

/** The sum of these metrics, which count bytes. */
export async function mebibytesOf(server: Server, ...names: string[]): Promise<number> {
  const metrics = await (await fetch(`${server.url}/api/metrics`)).text();
  return names.reduce((sum, name) => sum + Number(new RegExp(`^${name} (\\d+)`, 'm').exec(metrics)![1]) / 2 ** 20, 0);
}

export const residentMebibytes = (server: Server) => mebibytesOf(server, 'process_resident_memory_bytes');

export const forkSelf = (...args: string[]) => fork(process.argv[1]!, args);

export const configFor = (modelUrl: string, concurrency = CONCURRENCY) => ({
  providers: [{ id: 'bench', type: 'openai-compatible', base_url: modelUrl }],
  default_model: 'bench/quick',
  concurrency,
});

export async function withServer(config: object, work: (server: Server) => Promise<void>): Promise<void> {
  // The user's own judge, which a test server would not see.
  const server = await new Server(config, { PROOFRUN_MODELS_DIR: readJudgeSetup(process.env).folder }).start();
  await work(server).finally(() => server.dispose());
}

/** Waits for a suite, and throws unless every run was verified: a figure for failed work would mean nothing. */
export async function untilVerified(ask: () => Promise<Suite>): Promise<Suite> {
  for (;;) {
    const suite = await ask();
    if (suite.results[0]!.counts.verified === suite.total) return suite;
    if (suite.status !== 'running')
      throw new Error(`Not every run was verified: ${JSON.stringify(suite.results[0]!.counts)}`);
    await sleep(100);
  }
}

export async function runSuite(server: Server, trials: number, model?: string): Promise<Suite> {
  const { id } = await server.api('POST', '/api/suites', { tasks: [{ ...EXAMPLE, model }], trials });
  return untilVerified(() => server.api('GET', `/api/suites/${id}`));
}

export const perSecond = ({ total, created_at, finished_at }: Suite): number =>
  (total * 1000) / (Date.parse(finished_at!) - Date.parse(created_at));
