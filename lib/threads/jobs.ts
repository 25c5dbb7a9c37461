// Work that could hold the server up. It runs on a thread, so its arguments and results must be plain data.
import type { Refusal } from '../contract/errors';
import type { extractText } from '../sources/formats/extract';
import type { searchText } from '../sources/search';
import type { schemaProblem } from '../verify/documents/json-schema';
import type { verify } from '../verify/verify';

export const JOBS = {
  extractText: async (...args: Parameters<typeof extractText>) =>
    (await import('../sources/formats/extract')).extractText(...args),
  searchText: async (...args: Parameters<typeof searchText>) => (await import('../sources/search')).searchText(...args),
  parseSuite: async (body: Uint8Array) =>
    (await import('../contract/body')).parseBody(body, (await import('../contract/suites')).suiteRequestSchema),
  verify: async (...args: Parameters<typeof verify>) => (await import('../verify/verify')).verify(...args),
  schemaProblem: async (...args: Parameters<typeof schemaProblem>) =>
    (await import('../verify/documents/json-schema')).schemaProblem(...args),
};

export type Jobs = typeof JOBS;

export interface JobRequest {
  name: keyof Jobs;
  args: unknown[];
}

export type JobReply =
  { value: unknown } | { refusal: Pick<Refusal, 'code' | 'message' | 'issues'> } | { error: string };
