// Office files are ZIP archives of XML files.
import { unzipSync } from 'fflate';
import { inMebibytes, LIMITS } from '../../contract/limits';
import { Unreadable } from './extracted';

export const tooLargeUnpacked = () =>
  new Unreadable(`is over the limit of ${inMebibytes(LIMITS.unpackedBytes)} when unpacked. Split it up.`);

/** Reads the table of contents, and unpacks nothing. Refuses an archive that would be too large. */
export function namesIn(archive: Uint8Array): string[] {
  const names: string[] = [];
  let unpackedBytes = 0;
  unzipSync(archive, {
    filter({ name, originalSize }) {
      names.push(name);
      unpackedBytes += originalSize;
      return false;
    },
  });
  if (unpackedBytes > LIMITS.unpackedBytes) throw tooLargeUnpacked();
  return names;
}

/** Office ignores the case of names. */
export function unpack(archive: Uint8Array, path: string): Uint8Array {
  const [file] = Object.values(unzipSync(archive, { filter: ({ name }) => name.toLowerCase() === path.toLowerCase() }));
  if (!file) throw new Error(`${path} is missing.`);
  return file;
}
