import type { z } from 'zod';
import { parseJson } from '../text/json';
import { messageOf, shorten } from '../text/wording';
import { Refusal } from './errors';
import { parseOrRefuse } from './validate';

/** A request's body as the value that `schema` describes. Throws a Refusal. */
export function parseBody<T>(bytes: Uint8Array, schema: z.ZodType<T>): T {
  let body;
  try {
    body = parseJson(new TextDecoder('utf-8', { fatal: true }).decode(bytes));
  } catch (error) {
    if (error instanceof RangeError)
      throw new Refusal('invalid_request', error.message, [{ path: '', message: error.message }]);
    throw new Refusal('malformed_json', `The body is not valid JSON in UTF-8: ${shorten(messageOf(error), 200)}`);
  }
  return parseOrRefuse(schema, body);
}
