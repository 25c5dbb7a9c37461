// The edge of the sources folder. Messages name paths relative to it, never where it is.
import type { Stats } from 'node:fs';
import { lstat, readdir, realpath, stat } from 'node:fs/promises';
import { isAbsolute, join, relative, sep } from 'node:path';
import { Refusal } from '../contract/errors';
import { isHiddenName } from '../contract/sources';
import { filenameOf, nameKey, relativePath } from '../text/paths';
import { didYouMean, quote } from '../text/wording';

export interface Entry {
  /** The real path, relative to the folder. */
  path: string;
  /** The path that led here, which differs from `path` when it holds a link. */
  asked: string;
  file: string;
  stats: Stats;
}

const outside = (path: string) =>
  new Refusal(
    'invalid_request',
    `${quote(path)} is outside the sources folder. Give a path relative to it, such as ${quote(filenameOf(path))}.`,
  );

/** For a `catch`. Node's own message would tell the model where the folder is. */
export const unreadable = (path: string) => (error: NodeJS.ErrnoException) => {
  throw new Refusal('unreadable_source', `${path || 'The sources folder'} cannot be read (${error.code}).`);
};

export class Folder {
  /** `root` is a real path. `isSecret` knows the real paths that no tool may read, wherever they are. */
  constructor(
    readonly root: string,
    readonly isSecret: (file: string) => boolean,
  ) {}

  /** The names along a path that stays inside the folder, as far as its spelling shows. */
  namesOf(path: string): string[] {
    const names = relativePath(path)?.split('/').filter(Boolean);
    if (!names) throw outside(path);
    if (names.some(isHiddenName))
      throw new Refusal('invalid_request', `${quote(path)} is a hidden file, and those are not sources.`);
    return names;
  }

  /** Finds a file or folder, whichever Unicode composition, slash or space its name was typed with. */
  async find(path: string): Promise<Entry> {
    const found: string[] = [];
    let file = this.root;
    for (const name of this.namesOf(path)) {
      found.push(await this.spelling(file, name, path));
      const real = await realpath(join(file, found.at(-1)!)).catch(() => null);
      if (real === null || !this.holds(real)) throw outside(path);
      file = real;
    }
    const asked = found.join('/');
    return { path: this.relative(file), asked, file, stats: await stat(file).catch(unreadable(asked)) };
  }

  /** Every file under an entry, in order of path. Links to folders are not entered, so the walk ends. */
  async walk(entry: Entry): Promise<Entry[]> {
    if (!entry.stats.isDirectory()) return entry.stats.isFile() ? [entry] : [];
    const names = (await readdir(entry.file).catch(() => [])).filter((name) => !isHiddenName(name)).sort();
    const children = await Promise.all(names.map((name) => this.child(entry, name).catch(() => null)));
    const files: Entry[][] = [];
    for (const child of children) if (child) files.push(await this.walk(child));
    return files.flat();
  }

  private async child(parent: Entry, name: string): Promise<Entry | null> {
    const asked = parent.asked ? `${parent.asked}/${name}` : name;
    const file = join(parent.file, name);
    const stats = await lstat(file);
    if (!stats.isSymbolicLink()) return this.isSecret(file) ? null : { path: this.relative(file), asked, file, stats };
    const target = await this.find(asked);
    return target.stats.isFile() ? target : null;
  }

  private async spelling(folder: string, name: string, path: string): Promise<string> {
    if (await lstat(join(folder, name)).then(Boolean, () => false)) return name;
    const names = (await readdir(folder).catch(() => [])).filter((one) => !isHiddenName(one));
    const match = names.find((one) => nameKey(one) === nameKey(name));
    if (match) return match;
    throw new Refusal('not_found', `There is no ${quote(path)} in the sources folder.${didYouMean(name, names)}`);
  }

  private relative(file: string): string {
    return relative(this.root, file).split(sep).join('/');
  }

  private holds(real: string): boolean {
    const path = this.relative(real);
    return !isAbsolute(path) && !path.split('/').some(isHiddenName) && !this.isSecret(real);
  }
}
