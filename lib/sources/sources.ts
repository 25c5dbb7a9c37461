import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { cp, mkdir, readFile, realpath } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { Settings } from '../config/settings';
import { StartError } from '../config/start-error';
import { inMebibytes, LIMITS } from '../contract/limits';
import { packagePath } from '../package-root';
import { decodeText } from '../text/encoding';
import { messageOf } from '../text/wording';
import { Folder, unreadable, type Entry } from './folder';
import { searchText, type Hit } from './search';

export interface Source extends Pick<Entry, 'path' | 'asked'> {
  sha256: string;
  text: string;
}

const MAX_MATCHES = 50;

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

async function load({ path, asked, file, stats }: Entry, signal: AbortSignal): Promise<Source> {
  if (!stats.isFile()) throw new Error(`${path || 'That'} is ${stats.isDirectory() ? 'a folder, ' : ''}not a file.`);
  if (stats.size > LIMITS.sourceBytes)
    throw new Error(`${path} is over the limit of ${inMebibytes(LIMITS.sourceBytes)}.`);
  const bytes = await readFile(file, { signal }).catch(unreadable(path));
  const text = decodeText(bytes);
  if (text === null) throw new Error(`${path} is not a text file.`);
  if (!text.trim()) throw new Error(`${path} holds no text.`);
  return { path, asked, sha256: createHash('sha256').update(bytes).digest('hex'), text };
}

export async function openSources(settings: Settings) {
  const folder = await openFolder(settings);
  const entries = async (path = '') => folder.walk(await folder.find(path === '/' ? '' : path));
  return {
    list: async (path?: string) =>
      (await entries(path)).map(({ asked, stats }) => ({ path: asked, bytes: stats.size })),

    load: async (path: string, signal: AbortSignal) => load(await folder.find(path), signal),

    async search(query: string, path: string | undefined, signal: AbortSignal) {
      const matches: (Hit & { path: string })[] = [];
      for (const entry of await entries(path)) {
        if (matches.length >= MAX_MATCHES || signal.aborted) return { matches, complete: false };
        const source = await load(entry, signal).catch(() => null);
        matches.push(...searchText(source?.text ?? '', query).map((hit) => ({ path: entry.asked, ...hit })));
      }
      return { matches, complete: true };
    },
  };
}

export type Sources = Awaited<ReturnType<typeof openSources>>;
