import { readFile, stat } from 'node:fs/promises';
import { UsageError } from './terminal';

const CAUSES: Record<string, string> = {
  ENOENT: 'it does not exist',
  EACCES: 'this user may not read it',
  EISDIR: 'it is a folder',
};

/** `checkSize` may throw, before anything is read. */
export async function readInput(file: string, checkSize?: (bytes: number) => void): Promise<Uint8Array> {
  const unreadable = ({ code = '', message }: NodeJS.ErrnoException): never => {
    throw new UsageError(`${file} cannot be read: ${CAUSES[code] ?? message}.`);
  };
  const { size } = await stat(file).catch(unreadable);
  checkSize?.(size);
  return readFile(file).catch(unreadable);
}
