import { suiteRequestSchema, type SuiteRequest } from '../api/suite-request';
import { parseBody } from '../contract/body';
import { Refusal } from '../contract/errors';
import { OverCap, type Threads } from '../threads/threads';

/** Up to here, reading it is quicker than starting a thread. */
const SMALL_BYTES = 256 * 1024;

/** The largest take seconds to read, for which the server must not stand still. */
export async function readSuiteRequest(threads: Threads, body: Uint8Array): Promise<SuiteRequest> {
  if (body.length <= SMALL_BYTES) return parseBody(body, suiteRequestSchema);
  return threads.run('parseSuite', [body]).catch((error: unknown) => {
    throw error instanceof OverCap
      ? new Refusal('too_large', `Reading this suite ${error.message}. Split it up.`)
      : error;
  });
}
