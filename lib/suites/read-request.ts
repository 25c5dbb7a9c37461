import { createHash } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import { suiteRequestSchema, type SuiteRequest } from '../api/suite-request';
import { parseBody } from '../contract/body';
import { Refusal } from '../contract/errors';
import { canonicalJson } from '../text/json';
import { OverCap, type Threads } from '../threads/threads';

/** Up to here, reading it is quicker than starting a thread. */
const SMALL_BYTES = 256 * 1024;
const DIGESTED_AT_ONCE = 500;

/** The largest take seconds to read, for which the server must not stand still. */
export async function readSuiteRequest(threads: Threads, body: Uint8Array): Promise<SuiteRequest> {
  if (body.length <= SMALL_BYTES) return parseBody(body, suiteRequestSchema);
  return threads.run('parseSuite', [body]).catch((error: unknown) => {
    throw error instanceof OverCap
      ? new Refusal('too_large', `Reading this suite ${error.message}. Split it up.`)
      : error;
  });
}

/** The same for the same request however it was written. Made in pieces, so that other requests get their turn. */
export async function requestDigest({ tasks, ...settings }: SuiteRequest): Promise<string> {
  const hash = createHash('sha256').update(canonicalJson(settings));
  for (let start = 0; start < tasks.length; start += DIGESTED_AT_ONCE) {
    hash.update(canonicalJson(tasks.slice(start, start + DIGESTED_AT_ONCE)));
    await setImmediate();
  }
  return hash.digest('hex');
}
