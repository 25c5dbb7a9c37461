import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { readSettings } from '../../lib/config/settings';
import { PROVIDER_TYPES } from '../../lib/models/provider-types/registry';
import { openSources } from '../../lib/sources/sources';
import { createThreads } from '../../lib/threads/threads';
import { configFor, medianTime, ms, report, time, withServer } from './tools';

/** A file's digest is remembered only once it has been left alone for two seconds. */
const SETTLE_MS = 2100;

export const sources = (modelUrl: string) =>
  withServer(configFor(modelUrl), async (server) => {
    const dataDir = join(server.dir, '.proofrun');
    const folder = join(dataDir, 'sources');
    writeFileSync(join(folder, 'large.txt'), 'Un café de plus, à 3 €, sur la ligne longue.\n'.repeat(1_000_000));
    for (let file = 0; file < 10_000; file++) {
      mkdirSync(join(folder, `many/${file % 100}`), { recursive: true });
      writeFileSync(
        join(folder, `many/${file % 100}/${file}.md`),
        `${'Some words of a note.\n'.repeat(100)}Marker${file}x`,
      );
    }
    await sleep(SETTLE_MS);

    const page = (offset: number) => () => server.api('GET', `/api/sources/large.txt?offset=${offset}`);
    await server.api('GET', '/api/sources/shops.csv');
    await server.api('GET', '/api/health');
    let [longestWait, isParsed] = [0, false];
    const parsing = time(page(0)).finally(() => (isParsed = true));
    while (!isParsed) longestWait = Math.max(longestWait, await time(() => server.api('GET', '/api/health')));
    report(
      'A 49 MB source: its first page, and a later one',
      `${ms(await parsing)}, ${ms(await medianTime(9, page(20_000_000)))}`,
    );
    report('The longest wait for another request meanwhile', ms(longestWait));
    report('Listing 10,000 files', ms(await medianTime(5, () => server.api('GET', '/api/sources'))));

    const opened = await openSources(readSettings({ PROOFRUN_DATA_DIR: dataDir }, PROVIDER_TYPES), createThreads());
    async function search() {
      if ((await opened.search('marker9999x', 'many')).matches.length !== 1) throw new Error('The search missed.');
    }
    report('Searching them: first, and again', `${ms(await time(search))}, ${ms(await medianTime(3, search))}`);
  });
