import { existsSync } from 'node:fs';
import { cp, mkdir, realpath } from 'node:fs/promises';
import { dirname } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { abortable } from '../abortable';
import type { Settings } from '../config/settings';
import { Refusal, StartError } from '../contract/errors';
import type { SearchOutput, SourceFile } from '../contract/sources';
import { packagePath } from '../installation';
import { extensionOf } from '../text/paths';
import { listed, messageOf } from '../text/wording';
import type { Threads } from '../threads/threads';
import { Folder, type Entry } from './folder';
import { DOCUMENT_EXTENSIONS, NO_TEXT } from './formats/extract';
import { readPage } from './page';
import { createQueryRunner } from './query/runner';
import { createReader, SMALL } from './reader';
import { searchText, type Hit } from './search';
import { removeAbandonedUploads, removeFile, storeFile } from './uploads';

const MAX_MATCHES = 50;
const MAX_UNSEARCHED = 20;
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

interface Searched {
  path: string;
  hits: Hit[];
  /** A sentence that says why some or all of the file was not searched. */
  problem?: string;
}

function findingsOf(searched: Searched[]): Omit<SearchOutput, 'complete'> {
  const matches = searched.flatMap(({ path, hits }) => hits.map((hit) => ({ path, ...hit }))).slice(0, MAX_MATCHES);
  const files = searched.flatMap(({ path, problem }) => (problem ? { path, problem } : []));
  if (!files.length) return { matches };
  return { matches, unsearched: { files: files.slice(0, MAX_UNSEARCHED), total: files.length } };
}

export async function openSources(settings: Settings, threads: Threads) {
  const folder = await openFolder(settings);
  await removeAbandonedUploads(folder).catch(() => {}); // the folder may be read-only
  const read = createReader(threads);
  const runQuery = createQueryRunner();
  const entries = async (path = '') => folder.walk(await folder.find(path === '/' ? '' : path));

  async function searchFile(entry: Entry, query: string, signal?: AbortSignal): Promise<Searched> {
    const path = entry.asked;
    try {
      const { text, pagesWithoutText } = await read(entry, signal);
      const hits =
        text.length <= SMALL ? searchText(text, query) : await threads.run('searchText', [text, query], signal);
      if (!pagesWithoutText.length) return { path, hits };
      return { path, hits, problem: `${path} has pages with no text: ${listed(pagesWithoutText.map(String), 20)}.` };
    } catch (error) {
      // A text file that is blank hides nothing. Any other file without text may hold pictures of it.
      if (messageOf(error).endsWith(NO_TEXT) && !DOCUMENT_EXTENSIONS.includes(extensionOf(path)))
        return { path, hits: [] };
      const problem = error instanceof Refusal ? error.message : `${path} could not be searched: ${messageOf(error)}`;
      return { path, hits: [], problem };
    }
  }

  return {
    list: async (path?: string): Promise<SourceFile[]> =>
      (await entries(path)).map(({ asked, stats }) => ({ path: asked, bytes: stats.size })),

    /** Every file's path, or none if the folder cannot be listed. */
    paths: async (): Promise<string[]> => (await entries().catch(() => [])).map(({ asked }) => asked),

    read: async (path: string, { offset, limit }: { offset?: number; limit?: number }, signal?: AbortSignal) =>
      readPage(await abortable(read(await folder.find(path), signal), signal), offset, limit),

    async search(query: string, path: string | undefined, signal?: AbortSignal): Promise<SearchOutput> {
      const searched: Searched[] = [];
      let hitCount = 0;
      const deadline = performance.now() + SEARCH_MS;
      for (const batch of inBatches(await entries(path))) {
        const files = await abortable(Promise.all(batch.map((entry) => searchFile(entry, query, signal))), signal);
        searched.push(...files);
        hitCount += files.flatMap(({ hits }) => hits).length;
        if (hitCount > MAX_MATCHES || performance.now() > deadline) return { ...findingsOf(searched), complete: false };
        await setImmediate();
      }
      return { ...findingsOf(searched), complete: true };
    },

    query: async (path: string, sql: string, signal?: AbortSignal) => runQuery(await folder.find(path), sql, signal),

    store: (path: string, content: AsyncIterable<Uint8Array>, overwrite: boolean) =>
      storeFile(folder, path, content, overwrite),
    remove: (path: string) => removeFile(folder, path),
  };
}

export type Sources = Awaited<ReturnType<typeof openSources>>;
