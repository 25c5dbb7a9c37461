// What a thread runs: work that could hold the server up. It is bundled as dist/thread.mjs.
// A job's arguments and result must be plain data. Its code is loaded when it is first asked for.
import type { extractText } from './sources/formats/extract';
import type { searchText } from './sources/search';
import { serveJobs } from './threads/messages';
import type { schemaProblem } from './verify/documents/json-schema';
import type { verify } from './verify/verify';

const JOBS = {
  async extractText(...args: Parameters<typeof extractText>) {
    return (await import('./sources/formats/extract')).extractText(...args);
  },
  async searchText(...args: Parameters<typeof searchText>) {
    return (await import('./sources/search')).searchText(...args);
  },
  async parseSuite(body: Uint8Array) {
    const { parseBody } = await import('./contract/body');
    const { suiteRequestSchema } = await import('./api/suite-request');
    return parseBody(body, suiteRequestSchema);
  },
  async verify(...args: Parameters<typeof verify>) {
    return (await import('./verify/verify')).verify(...args);
  },
  async schemaProblem(...args: Parameters<typeof schemaProblem>) {
    return (await import('./verify/documents/json-schema')).schemaProblem(...args);
  },
};

// Types every call of `threads.run` by this list, which lib/threads cannot import.
declare module './threads/threads' {
  interface Registered {
    jobs: typeof JOBS;
  }
}

export default serveJobs(JOBS);
