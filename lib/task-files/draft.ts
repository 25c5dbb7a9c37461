import { describeIssue, type Issue } from '../contract/errors';
import type { Problem } from './problems';

/** What a format's reader found, before it is validated. */
export interface Draft {
  /** A task, a suite or a list of tasks, if the file is right. */
  content: unknown;
  problems: Problem[];
  /** Gives an issue its place in the file. The path is one in `content`, so in a list it begins like `[0]`. */
  place(issue: Issue): Problem;
}

export const childPath = (path: string, key: string | number): string =>
  typeof key === 'number' ? `${path}[${key}]` : path ? `${path}.${key}` : key;

const parentPath = (path: string) => path.slice(0, Math.max(0, path.lastIndexOf('.'), path.lastIndexOf('[')));

/** Places an issue on the line of its field or, where that is missing, of what should hold it. */
export const placeByLine =
  (lineOf: (path: string) => number | undefined): Draft['place'] =>
  ({ path, message }) => {
    let known = path;
    while (known && lineOf(known) === undefined) known = parentPath(known);
    const line = lineOf(known) ?? 1;
    const field = path.replace(/^(?:tasks)?\[\d+\]\.?/, '');
    return { at: line, text: `Line ${line}${field ? ', ' : ': '}${describeIssue({ path: field, message })}` };
  };
