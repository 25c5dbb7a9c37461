import { counted } from '../text/wording';

export class TaskFileError extends Error {
  /** Each names its place in the file. */
  constructor(readonly problems: string[]) {
    super(problems.join('\n'));
  }
}

export interface Problem {
  /** The line or row, for putting problems in the order of the file. */
  at: number;
  text: string;
}

const MAX_PROBLEMS = 50;

export function refusal(problems: Problem[]): TaskFileError {
  const texts = problems.toSorted((a, b) => a.at - b.at).map(({ text }) => text);
  const more = texts.length - MAX_PROBLEMS;
  return new TaskFileError(
    more > 0 ? [...texts.slice(0, MAX_PROBLEMS), `And ${counted(more, 'more problem')}.`] : texts,
  );
}

export const onLine = (line: number, message: string): Problem => ({ at: line, text: `Line ${line}: ${message}` });
