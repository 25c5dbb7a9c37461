// What passes between the server and a query's process.
import type { QueryAnswer } from './answer';

export interface QueryRequest {
  /** Where the file really is, and its path among the sources. */
  file: string;
  path: string;
  sql: string;
  watch: Watch;
}

export interface Watch {
  serverPid: number;
  mebibytes: number;
}

export type QueryMessage = { loaded: true } | { answer: QueryAnswer } | { error: string };

/** The watchdog's last word on standard output. A thread cannot send a message past a blocked main thread. */
export const OUT_OF_MEMORY = 'out of memory';
