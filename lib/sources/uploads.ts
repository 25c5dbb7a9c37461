import { randomUUID } from 'node:crypto';
import { link, mkdir, readdir, rename, rm, stat, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { isRefusal, Refusal } from '../contract/errors';
import { quote } from '../text/wording';
import type { Folder } from './folder';

/** Hidden, so that no tool sees a file before it is whole. */
const DRAFT_PREFIX = '.upload-';
const ABANDONED_AFTER_MS = 3_600_000;

const exists = (path: string) =>
  new Refusal('conflict', `${quote(path)} exists already. Add ?overwrite=true to replace it.`);

/** Where a path's own name is on disk, or would be. For a link that is the link, not what it leads to. */
async function locate(folder: Folder, names: string[]): Promise<{ file: string; kind: 'file' | 'folder' | 'missing' }> {
  if (!names.length) return { file: folder.root, kind: 'folder' };
  const entry = await folder
    .find(names.join('/'))
    .catch((error: unknown) => (isRefusal(error, 'not_found') ? null : Promise.reject(error)));
  const parent = await locate(folder, names.slice(0, -1));
  if (parent.kind === 'file') throw new Refusal('conflict', `${quote(names.at(-2)!)} is a file, not a folder.`);
  const file = join(parent.file, entry ? basename(entry.asked) : names.at(-1)!);
  return { file, kind: !entry ? 'missing' : entry.stats.isDirectory() ? 'folder' : 'file' };
}

function asRefusal(error: unknown, path: string): Refusal {
  if (isRefusal(error)) return error;
  const { code, syscall } = error as NodeJS.ErrnoException;
  if (code === 'EEXIST') return exists(path);
  if (code === 'ENAMETOOLONG' || code === 'EINVAL')
    return new Refusal('invalid_request', `${quote(path)} is not a name that a file can have here.`);
  if (!syscall) return new Refusal('invalid_request', 'The upload broke off, and nothing was stored.');
  return new Refusal(
    'storage_unavailable',
    `The sources folder cannot be written to (${code}). Check its space and permissions.`,
  );
}

export async function storeFile(folder: Folder, path: string, content: AsyncIterable<Uint8Array>, overwrite: boolean) {
  const names = folder.namesOf(path);
  const { file, kind } = await locate(folder, names);
  if (kind === 'folder') throw new Refusal('conflict', `${quote(path)} is a folder.`);
  if (kind === 'file' && !overwrite) throw exists(path);
  if (folder.isSecret(file)) throw new Refusal('invalid_request', `${quote(path)} is in Proofrun’s own data folder.`);

  const draft = join(folder.root, DRAFT_PREFIX + randomUUID());
  try {
    await writeFile(draft, content, { flush: true });
    await mkdir(dirname(file), { recursive: true });
    // A link fails if another upload was first. Some file systems have no links.
    if (overwrite) await rename(draft, file);
    else
      await link(draft, file).catch((error) => (error.code === 'EEXIST' ? Promise.reject(error) : rename(draft, file)));
    return { path: names.join('/'), bytes: (await stat(file)).size, replaced: kind === 'file' };
  } catch (error) {
    throw asRefusal(error, path);
  } finally {
    await rm(draft, { force: true });
  }
}

export async function removeFile(folder: Folder, path: string): Promise<void> {
  const { file, kind } = await locate(folder, folder.namesOf(path));
  if (kind !== 'file') throw new Refusal('not_found', `There is no file ${quote(path)} in the sources folder.`);
  await rm(file).catch((error: unknown) => Promise.reject(asRefusal(error, path)));
}

/** Clears away what a crash left of its uploads. Another server's upload in progress is recent, and stays. */
export async function removeAbandonedUploads({ root }: Folder): Promise<void> {
  for (const name of (await readdir(root)).filter((one) => one.startsWith(DRAFT_PREFIX))) {
    if (Date.now() - (await stat(join(root, name))).mtimeMs > ABANDONED_AFTER_MS) await rm(join(root, name));
  }
}
