import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { JUDGE_REMEDY } from '../../lib/contract/judges';
import { MINUTES } from './claims-case';
import { configFor, longestWaitDuring, medianTime, ms, report, time, withServer } from './tools';

export const claims = (modelUrl: string) =>
  withServer(configFor(modelUrl), async (server) => {
    if ((await server.api('GET', '/api/judge')).state !== 'ready') {
      return report('Ten claims against 20 pages', `not measured. ${JUDGE_REMEDY}`);
    }
    writeFileSync(join(server.dir, '.proofrun/sources/minutes.txt'), MINUTES);
    async function run() {
      const { status, verifications } = await server.api('POST', '/api/tasks?wait=true', {
        message: 'Sum up the minutes.',
        model: 'bench/summariser',
        requirements: { criteria: [{ kind: 'claims_supported', min_claims: 10 }] },
      });
      if (status !== 'verified') throw new Error(`It was not verified: ${verifications[0]?.criteria[0].explanation}`);
    }
    // Each route's code is loaded once, whatever the task.
    await server.api('POST', '/api/tasks?wait=true', { message: 'Calculate.' });
    await server.api('GET', '/api/health');
    let first = 0;
    const wait = await longestWaitDuring(server, async () => {
      first = await time(run);
    });
    report(
      'Ten claims against 20 pages: with the judge to load, and again',
      `${ms(first)}, ${ms(await medianTime(3, run))}`,
    );
    report('The longest wait for another request meanwhile', ms(wait));
  });
