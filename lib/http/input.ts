import type { z } from 'zod';
import { parseBody } from '../contract/body';
import { Refusal } from '../contract/errors';
import { inMebibytes, LIMITS } from '../contract/limits';
import { parseOrRefuse } from '../contract/validate';

/** The body's chunks. It refuses as soon as the header, or the bytes so far, pass the limit. */
export async function* bodyWithin(request: Request, maxBytes: number): AsyncGenerator<Uint8Array> {
  const tooLarge = () => new Refusal('too_large', `The request’s body is over the limit of ${inMebibytes(maxBytes)}.`);
  if (Number(request.headers.get('content-length')) > maxBytes) throw tooLarge();
  let bytes = 0;
  for await (const chunk of request.body?.values({ preventCancel: true }) ?? []) {
    if ((bytes += chunk.length) > maxBytes) throw tooLarge();
    yield chunk;
  }
}

export async function jsonBytes(request: Request, maxBytes: number): Promise<Uint8Array> {
  if (!/^application\/json\s*(;|$)/i.test(request.headers.get('content-type') ?? '')) {
    throw new Refusal('unsupported_media_type', 'Send JSON, with the header Content-Type: application/json.');
  }
  const chunks = [];
  for await (const chunk of bodyWithin(request, maxBytes)) chunks.push(chunk);
  return Buffer.concat(chunks);
}

export const readJson = async <T>(request: Request, schema: z.ZodType<T>): Promise<T> =>
  parseBody(await jsonBytes(request, LIMITS.bodyBytes), schema);

/** An empty parameter counts as absent. */
export function readQuery<T>(request: Request, schema: z.ZodType<T>): T {
  const parameters = [...new URL(request.url).searchParams].filter(([, value]) => value !== '');
  return parseOrRefuse(schema, Object.fromEntries(parameters));
}
