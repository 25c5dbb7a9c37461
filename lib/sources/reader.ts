import { createHash, subtle } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { LRUCache } from 'lru-cache';
import { Refusal } from '../contract/errors';
import { inMebibytes, LIMITS } from '../contract/limits';
import { extensionOf } from '../text/paths';
import { messageOf } from '../text/wording';
import { OverCap, type Threads } from '../threads/threads';
import { unreadable, type Entry } from './folder';
import { containerOf, parseFile, type Parsed } from './formats/extract';
import type { Extracted } from './formats/extracted';
import { createSharedWork } from './shared-work';

export type Source = Extracted & Pick<Entry, 'path' | 'asked'> & { sha256: string };

/** Text up to this size is dealt with sooner than a thread could be handed it. */
export const SMALL = 128 * 1024;
const CACHED_CHARACTERS = 120_000_000;
/** A file that changed this recently could change again without its times showing it. */
const SETTLED_MS = 2000;

const digestOf = async (bytes: Buffer<ArrayBuffer>) =>
  bytes.length <= SMALL
    ? createHash('sha256').update(bytes).digest('hex')
    : Buffer.from(await subtle.digest('SHA-256', bytes)).toString('hex');

const refusal = (path: string, problem: string) => new Refusal('unreadable_source', `${path || 'That'} ${problem}`);

/** Refuses what is no file, or too large a one. */
export function requireSource({ path, stats }: Entry): void {
  if (!stats.isFile()) throw refusal(path, `is ${stats.isDirectory() ? 'a folder, ' : ''}not a file.`);
  if (stats.size > LIMITS.sourceBytes)
    throw refusal(path, `is over the limit of ${inMebibytes(LIMITS.sourceBytes)}. Split it up.`);
}

/** Reads files as text. Each content is parsed once, however many pages or tasks ask for it. */
export function createReader(threads: Threads) {
  const digests = new LRUCache<string, string>({ max: 50_000 });
  const parsed = new LRUCache<string, Parsed>({
    maxSize: CACHED_CHARACTERS,
    sizeCalculation: (one) => 1000 + ('text' in one ? one.text.length : 0),
  });
  const share = createSharedWork<Parsed>();

  /** Only what follows from the content is remembered. A time-out or a lost thread may not happen again. */
  async function parse(key: string, bytes: Uint8Array, extension: string, signal: AbortSignal): Promise<Parsed> {
    const isQuick = bytes.length <= SMALL && containerOf(bytes, extension) === 'none';
    try {
      const content = await (isQuick
        ? parseFile(bytes, extension)
        : threads.run('parseFile', [bytes, extension], signal));
      parsed.set(key, content);
      return content;
    } catch (error) {
      if (error instanceof OverCap) return { problem: `${error.message} to read. Split it up.` };
      return { problem: `could not be read this time: ${messageOf(error)}` };
    }
  }

  async function contentOf({ path, file, stats }: Entry, signal?: AbortSignal): Promise<[sha256: string, Parsed]> {
    const extension = extensionOf(path);
    const version = [file, stats.ino, stats.size, stats.mtimeMs, stats.ctimeMs].join();
    const known = digests.get(version);
    const cached = known && parsed.get(`${known}.${extension}`);
    if (cached) return [known, cached];

    const isSettled = Date.now() - stats.ctimeMs > SETTLED_MS;
    const bytes = await readFile(file).catch(unreadable(path));
    const sha256 = await digestOf(bytes);
    if (isSettled) digests.set(version, sha256);
    const key = `${sha256}.${extension}`;
    return [sha256, parsed.get(key) ?? (await share(key, (stop) => parse(key, bytes, extension, stop), signal))];
  }

  return async function read(entry: Entry, signal?: AbortSignal): Promise<Source> {
    const { path, asked } = entry;
    requireSource(entry);
    const [sha256, content] = await contentOf(entry, signal);
    if ('problem' in content) throw refusal(path, content.problem);
    return { ...content, path, asked, sha256 };
  };
}
