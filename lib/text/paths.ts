/**
 * A path under the sources folder with forward slashes and no `.` or `..`; the folder itself is ''.
 * Null when the path is absolute or climbs out.
 */
export function relativePath(path: string): string | null {
  if (/^(?:[/\\~]$|[/\\]|~[/\\]|[a-z]:[/\\])|\0/i.test(path.trim())) return null;
  const names: string[] = [];
  for (const name of path.trim().split(/[/\\]/)) {
    if (name === '..') {
      if (names.pop() === undefined) return null;
    } else if (name && name !== '.') names.push(name);
  }
  return names.join('/');
}

/** Equal for names that look the same: either Unicode composition, any kind of space. */
export const nameKey = (name: string): string => name.normalize('NFC').replace(/\p{Zs}/gu, ' ');

export function samePath(a: string, b: string): boolean {
  const first = relativePath(a);
  const second = relativePath(b);
  return first !== null && second !== null && nameKey(first) === nameKey(second);
}

export const filenameOf = (path: string): string => (relativePath(path) ?? path).split(/[/\\]/).at(-1)!;

/** In lower case and without the dot; '' when there is none. */
export const extensionOf = (path: string): string => /\.([^./\\]+)$/.exec(path)?.[1]?.toLowerCase() ?? '';
