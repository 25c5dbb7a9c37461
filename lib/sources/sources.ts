import { existsSync } from 'node:fs';
import { cp, mkdir, realpath } from 'node:fs/promises';
import { dirname } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { abortable } from '../abortable';
import type { Settings } from '../config/settings';
import { StartError } from '../contract/errors';
import type { SourceFile } from '../contract/sources';
import { packagePath } from '../installation';
import { messageOf } from '../text/wording';
import type { Threads } from '../threads/threads';
import { Folder, type Entry } from './folder';
import { readPage } from './page';
import { createReader, SMALL } from './reader';
import { searchText, type Hit } from './search';
import { removeAbandonedUploads, removeFile, storeFile } from './uploads';

const MAX_MATCHES = 50;
const SEARCH_MS = 20_000;
const BATCH = { files: 32, bytes: 4 * 2 ** 20 };

async function openFolder({ sourcesDir, seedSources, dataDir, keyFile }: Settings): Promise<Folder> {
  try {
    if (seedSources && !existsSync(sourcesDir))
      await cp(packagePath('examples/sources'), sourcesDir, { recursive: true });
    await mkdir(sourcesDir, { recursive: true });
    const [data, key] = await Promise.all([realpath(dataDir).catch(() => dataDir), realpath(keyFile)]);
    return new Folder(await realpath(sourcesDir), (file) => dirname(file) === data || file === key);
  } catch (error) {
    throw new StartError(`The sources folder ${sourcesDir} cannot be used: ${messageOf(error)}.`);
  }
}

/** Small files are searched many at a time, large ones alone. */
function* inBatches(entries: Entry[]): Generator<Entry[]> {
  let batch: Entry[] = [];
  let bytes = 0;
  for (const entry of entries) {
    bytes += entry.stats.size;
    batch.push(entry);
    if (batch.length < BATCH.files && bytes < BATCH.bytes) continue;
    yield batch;
    batch = [];
    bytes = 0;
  }
  yield batch;
}

export async function openSources(settings: Settings, threads: Threads) {
  const folder = await openFolder(settings);
  await removeAbandonedUploads(folder).catch(() => {}); // the folder may be read-only
  const read = createReader(threads);
  const entries = async (path = '') => folder.walk(await folder.find(path === '/' ? '' : path));

  async function searchFile(entry: Entry, query: string, signal?: AbortSignal) {
    const { text } = await read(entry, signal);
    const hits =
      text.length <= SMALL ? searchText(text, query) : await threads.run('searchText', [text, query], signal);
    return hits.map((hit) => ({ path: entry.asked, ...hit }));
  }

  return {
    list: async (path?: string): Promise<SourceFile[]> =>
      (await entries(path)).map(({ asked, stats }) => ({ path: asked, bytes: stats.size })),

    /** Every file's path, or none if the folder cannot be listed. */
    paths: async (): Promise<string[]> => (await entries().catch(() => [])).map(({ asked }) => asked),

    read: async (path: string, { offset, limit }: { offset?: number; limit?: number }, signal?: AbortSignal) =>
      readPage(await abortable(read(await folder.find(path), signal), signal), offset, limit),

    /** Files that cannot be read are passed over. */
    async search(query: string, path: string | undefined, signal?: AbortSignal) {
      const matches: (Hit & { path: string })[] = [];
      const deadline = performance.now() + SEARCH_MS;
      for (const batch of inBatches(await entries(path))) {
        const found = await abortable(
          Promise.all(batch.map((entry) => searchFile(entry, query, signal).catch(() => []))),
          signal,
        );
        matches.push(...found.flat());
        if (matches.length > MAX_MATCHES || performance.now() > deadline)
          return { matches: matches.slice(0, MAX_MATCHES), complete: false };
        await setImmediate();
      }
      return { matches, complete: true };
    },

    store: (path: string, content: AsyncIterable<Uint8Array>, overwrite: boolean) =>
      storeFile(folder, path, content, overwrite),
    remove: (path: string) => removeFile(folder, path),
  };
}

export type Sources = Awaited<ReturnType<typeof openSources>>;
