// A draft is the request itself, right or wrong, so the form and the JSON view edit the same thing.
import type { TaskRequestInput } from '@/lib/api/task-request';
import type { Task } from '@/lib/contract/task';
import { isJsonObject, type Json, type JsonObject } from '@/lib/text/json';

export type Draft = JsonObject;
export type Path = readonly (string | number)[];

export const CRITERIA: Path = ['requirements', 'criteria'];

export const asDraft = (request: TaskRequestInput): Draft => JSON.parse(JSON.stringify(request));

export function valueAt(root: Json | undefined, [key, ...rest]: Path): Json | undefined {
  if (key === undefined) return root;
  if (typeof key === 'number') return Array.isArray(root) ? valueAt(root[key], rest) : undefined;
  return isJsonObject(root) ? valueAt(root[key], rest) : undefined;
}

export const asList = (value: Json | undefined): Json[] => (Array.isArray(value) ? value : []);

export const asText = (value: Json | undefined): string =>
  typeof value === 'string' ? value : (JSON.stringify(value) ?? '');

/** A copy with `value` at `path`. `undefined` removes it, and any object that this leaves empty. */
export function withValue(root: Json | undefined, [key, ...rest]: Path, value: Json | undefined): Json | undefined {
  if (key === undefined) return value;
  const child = withValue(valueAt(root, [key]), rest, value);
  if (typeof key === 'number') return asList(root).toSpliced(key, 1, ...(child === undefined ? [] : [child]));
  const entries = Object.entries({ ...(isJsonObject(root) && root), [key]: child }).filter(
    ([, item]) => item !== undefined,
  );
  return entries.length ? (Object.fromEntries(entries) as JsonObject) : undefined;
}

const unlessEmpty = <T extends object>(value: T) => (Object.keys(value).length ? value : undefined);

export function rerunDraft(task: Task): Draft {
  const { id, message, requirements, name, model, instructions, model_options, limits, tools, setup, reply_to } = task;
  return asDraft({
    message,
    requirements: requirements as TaskRequestInput['requirements'],
    name: name ?? undefined,
    model,
    instructions: instructions ?? undefined,
    model_options: unlessEmpty(model_options),
    limits,
    tools: unlessEmpty(tools),
    setup: unlessEmpty(setup),
    reply_to: reply_to ?? undefined,
    rerun_of: id,
  });
}

export function replyDraft({ id, model, instructions, tools, requirements: { privacy } }: Task): Draft {
  return asDraft({
    message: '',
    requirements: { privacy },
    model,
    instructions: instructions ?? undefined,
    tools: unlessEmpty(tools),
    reply_to: id,
  });
}

export function asCurl(draft: Draft, origin: string): string {
  const body = JSON.stringify(draft, null, 2).replaceAll("'", String.raw`'\''`);
  return `curl '${origin}/api/tasks?wait=true' \\\n  -H 'Content-Type: application/json' \\\n  -H "Authorization: Bearer $PROOFRUN_TOKEN" \\\n  --data-raw '${body}'`;
}
