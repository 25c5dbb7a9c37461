import { LRUCache } from 'lru-cache';
import type { Criterion } from '../contract/criteria';
import type { Issue } from '../contract/errors';
import { messageOf } from '../text/wording';
import type { Threads } from '../threads/threads';

/** A suite gives many tasks the same schema. */
const problems = new LRUCache<string, string>({ max: 100 });

/** Compiles each JSON Schema, on a thread, so that one which cannot apply is refused before the run. */
export async function schemaIssues(threads: Threads, criteria: Criterion[]): Promise<Issue[]> {
  const issues: Issue[] = [];
  for (const [index, criterion] of criteria.entries()) {
    if (criterion.kind !== 'document_valid' || !criterion.schema) continue;
    const key = JSON.stringify(criterion.schema);
    const tooCostly = (error: unknown) => `Reading this schema ${messageOf(error)}.`;
    const message =
      problems.get(key) ?? (await threads.run('schemaProblem', [criterion.schema]).catch(tooCostly)) ?? '';
    problems.set(key, message);
    if (message) issues.push({ path: `requirements.criteria[${index}].schema`, message });
  }
  return issues;
}
