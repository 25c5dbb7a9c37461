// Whether the judge's files are on the disk, and whole.
import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { PinnedFile } from './model-manifest';
import type { JudgeSetup } from './setup';

/** In the runtime's folder: the files that came out of its packages, with their digests. */
export const RUNTIME_LIST = 'files.json';

export async function digestOf(path: string, algorithm: 'sha256' | 'sha512', signal?: AbortSignal): Promise<Buffer> {
  const hash = createHash(algorithm);
  for await (const chunk of createReadStream(path, { highWaterMark: 1 << 20, signal })) hash.update(chunk);
  return hash.digest();
}

const statOf = (path: string) => stat(path).catch(() => null);

export async function isWhole(folder: string, { name, bytes, sha256 }: PinnedFile, signal?: AbortSignal) {
  const path = join(folder, name);
  return (await statOf(path))?.size === bytes && (await digestOf(path, 'sha256', signal)).toString('hex') === sha256;
}

async function runtimeFiles(folder: string): Promise<PinnedFile[] | null> {
  try {
    return JSON.parse(await readFile(join(folder, RUNTIME_LIST), 'utf8'));
  } catch {
    return null;
  }
}

export async function isRuntimeWhole(folder: string, signal?: AbortSignal): Promise<boolean> {
  const files = await runtimeFiles(folder);
  for (const file of files ?? []) if (!(await isWhole(folder, file, signal))) return false;
  return files !== null;
}

/** Reads every byte, and names the first thing that is not as it was pinned. */
export async function findDamage({ model, modelFolder, runtimeFolder }: JudgeSetup): Promise<string | null> {
  for (const file of model.files) if (!(await isWhole(modelFolder, file))) return file.name;
  return (await isRuntimeWhole(runtimeFolder)) ? null : 'its runtime';
}

export interface Glance {
  isThere: boolean;
  /** The name of a file of the wrong size. */
  misfit?: string;
  /** It changes when a file is replaced. */
  stamp: string;
}

/** What can be told without reading the files. */
export async function glanceAt({ model, modelFolder, runtimeFolder }: JudgeSetup): Promise<Glance> {
  const paths = [...model.files.map(({ name }) => join(modelFolder, name)), join(runtimeFolder, RUNTIME_LIST)];
  const stats = await Promise.all(paths.map(statOf));
  return {
    isThere: stats.every(Boolean),
    misfit: model.files.find(({ bytes }, index) => stats[index]?.size !== bytes)?.name,
    stamp: stats.map((one) => one?.ctimeMs).join(),
  };
}
