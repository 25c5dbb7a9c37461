// Work that could hold the server up. It runs on a thread, so its arguments and results must be plain data.
import type { extractText } from '../sources/formats/extract';
import type { searchText } from '../sources/search';

export const JOBS = {
  extractText: async (...args: Parameters<typeof extractText>) =>
    (await import('../sources/formats/extract')).extractText(...args),
  searchText: async (...args: Parameters<typeof searchText>) => (await import('../sources/search')).searchText(...args),
};

export type Jobs = typeof JOBS;

export interface JobRequest {
  name: keyof Jobs;
  args: unknown[];
}

export type JobReply = { value: unknown } | { error: string };
