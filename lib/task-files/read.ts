import type { z } from 'zod';
import { suiteRequestSchema, type SuiteRequest } from '../api/suite-request';
import { taskRequestSchema, type TaskRequest } from '../api/task-request';
import { describeIssue, type Issue } from '../contract/errors';
import { validate } from '../contract/validate';
import { isBlank } from '../text/phrases';
import { shorten } from '../text/wording';
import { readCsvTasks } from './csv/read';
import type { Draft } from './draft';
import { formatOf, textOf } from './format';
import { readJson } from './json';
import { isMapping, settleLiterals } from './literals';
import { refusal, TaskFileError } from './problems';
import { readYaml } from './yaml';

export { TaskFileError };

export type TaskFile = ({ kind: 'task'; request: TaskRequest } | { kind: 'suite'; request: SuiteRequest }) & {
  /** An issue that the server found, said with its place in the file. Its path may begin with `tasks[0].` for a single task too. */
  describe(issue: Issue): string;
};

function draftOf(text: string, filename: string): Draft | null {
  if (!text.trim()) return null;
  const format = formatOf(filename, text);
  if (format === 'csv') return readCsvTasks(text);
  return format === 'yaml' ? readYaml(text) : readJson(text, format === 'jsonl');
}

function suiteName(filename: string): string | undefined {
  const name = filename.replace(/^.*[/\\]/s, '').replace(/\.\w+$/, '');
  return isBlank(name) ? undefined : shorten(name, 300);
}

/** `$schema` is for editors. */
function withoutSchemaKey(content: unknown): unknown {
  if (!isMapping(content) || !('$schema' in content)) return content;
  return Object.fromEntries(Object.entries(content).filter(([key]) => key !== '$schema'));
}

/** Reads JSON, JSON Lines, YAML or CSV, for the page and the command alike. Throws a TaskFileError. */
export function readTaskFile(bytes: Uint8Array, filename: string): TaskFile {
  const draft = draftOf(textOf(bytes), filename);
  const content = withoutSchemaKey(draft?.content);
  const isList = Array.isArray(content);
  if (!draft || (isList && !content.length)) {
    throw draft?.problems.length ? refusal(draft.problems) : new TaskFileError(['The file holds no tasks.']);
  }
  if (!isList && !isMapping(content)) {
    throw new TaskFileError(['The file must hold a task with a “message”, a suite with “tasks”, or a list of tasks.']);
  }
  const isTask = !isList && ('message' in content || !['tasks', 'models', 'trials'].some((key) => key in content));

  const place = (issue: Issue) => {
    if (isTask) return draft.place({ ...issue, path: issue.path.replace(/^tasks\[0\]\.?/, '') });
    // An option of the command, such as a model, has no place in the file.
    const key = /^[^.[]*/.exec(issue.path)![0];
    if (isList ? !issue.path.startsWith('tasks[') : !(key in content)) return { at: 0, text: describeIssue(issue) };
    return draft.place(isList ? { ...issue, path: issue.path.slice('tasks'.length) } : issue);
  };
  const describe = (issue: Issue) => place(issue).text;

  const accept = <T>(schema: z.ZodType<T>, input: unknown): T => {
    const { value, issues } = validate(schema, settleLiterals(input, schema));
    if (issues || draft.problems.length) throw refusal([...draft.problems, ...(issues ?? []).map(place)]);
    return value;
  };

  if (isTask) return { kind: 'task', request: accept(taskRequestSchema, content), describe };
  const suite = { name: suiteName(filename), ...(isList ? { tasks: content.map(withoutSchemaKey) } : content) };
  return { kind: 'suite', request: accept(suiteRequestSchema, suite), describe };
}
