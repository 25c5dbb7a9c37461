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
