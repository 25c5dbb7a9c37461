import { once } from 'node:events';
import { request } from 'undici';
import { configFor, EXAMPLE, forkSelf, median, medianTime, ms, perSecond, report, runSuite, withServer } from './tools';

const [WARM_UP, ROUNDS, TASKS_PER_ROUND] = [500, 3, 1500];

/** The two take turns, so that whatever else the machine does falls on both. */
export const throughput = (modelUrl: string) =>
  withServer(configFor(modelUrl), async (server) => {
    const child = forkSelf('--bare-loop', modelUrl);
    const bare = async (count: number) => child.send(count) && (await once(child, 'message'))[0];
    const rates = { product: [] as number[], bare: [] as number[] };
    await bare(WARM_UP);
    await runSuite(server, WARM_UP);
    for (let round = 0; round < ROUNDS; round++) {
      rates.bare.push(await bare(TASKS_PER_ROUND));
      rates.product.push(perSecond(await runSuite(server, TASKS_PER_ROUND)));
    }
    child.kill();
    const [ours, theirs] = [median(rates.product), median(rates.bare)];
    report(
      'Verified, stored tasks a second, over the bare loop',
      `${(ours / theirs).toFixed(2)} (${ours.toFixed(0)} / ${theirs.toFixed(0)})`,
    );
  });

/** The task's two turns, asked of the model directly. */
function modelTime(modelUrl: string): Promise<number> {
  return medianTime(300, async () => {
    for (const messages of [[], [{ role: 'assistant' }]]) {
      const body = JSON.stringify({ model: 'quick', messages });
      await (await request(`${modelUrl}/chat/completions`, { method: 'POST', body })).body.text();
    }
  });
}

export const latency = (modelUrl: string) =>
  withServer(configFor(modelUrl), async (server) => {
    async function runOne() {
      const { status } = await server.api('POST', '/api/tasks?wait=true', EXAMPLE);
      if (status !== 'verified') throw new Error(`The task ended ${status}.`);
    }
    await medianTime(50, runOne);
    const [whole, model] = [await medianTime(300, runOne), await modelTime(modelUrl)];
    report(
      'One task, submitted to verdict, beyond the model’s own time',
      `${ms(whole - model)} (${ms(whole)} − ${ms(model)})`,
    );
  });
