import { inMebibytes, LIMITS } from '../contract/limits';
import { ProviderError } from './provider-error';

/** Hangs up on a reply that outgrows the limit. */
export async function* bounded(body: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  let bytes = 0;
  for await (const chunk of body) {
    bytes += chunk.length;
    if (bytes > LIMITS.replyBytes) throw new ProviderError(`its reply is over ${inMebibytes(LIMITS.replyBytes)}`);
    yield chunk;
  }
}

const ERROR_CHARACTERS = 65_536;

/** As much of an error as could say anything. It hangs up on the rest. */
export async function beginningOf(body: AsyncIterable<Uint8Array>): Promise<string> {
  const decoder = new TextDecoder();
  let text = '';
  for await (const chunk of body) {
    text += decoder.decode(chunk, { stream: true });
    if (text.length > ERROR_CHARACTERS) break;
  }
  return text;
}

/** The whole lines that each chunk completes. A last line with no line break is ended as an event is. */
export async function* lineBatchesOf(body: AsyncIterable<Uint8Array>): AsyncGenerator<string[]> {
  const decoder = new TextDecoder();
  let unfinished = '';
  for await (const bytes of body) {
    const lines = decoder.decode(bytes, { stream: true }).split('\n');
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop()!;
    if (lines.length) yield lines;
  }
  if (unfinished) yield [unfinished, ''];
}

export async function* linesOf(body: AsyncIterable<Uint8Array>): AsyncGenerator<string> {
  for await (const lines of lineBatchesOf(body)) yield* lines;
}

/** A body in the form that the AI SDK expects of `fetch`. */
export function asResponse(body: AsyncIterable<Uint8Array>): Response {
  const chunks = body[Symbol.asyncIterator]();
  const stream = new ReadableStream<Uint8Array>({
    async pull(controller) {
      const { done, value } = await chunks.next();
      if (done) controller.close();
      else controller.enqueue(value);
    },
    cancel: () => void chunks.return?.().catch(() => {}),
  });
  return new Response(stream);
}
