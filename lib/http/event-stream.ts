import type { StreamEvent } from '../contract/events';

const frame = (event: StreamEvent) => `${'seq' in event ? `id: ${event.seq}\n` : ''}data: ${JSON.stringify(event)}\n\n`;

/** Sends the headers at once, and keeps a proxy from dropping a quiet stream. */
const COMMENT = ': open\n\n';

export const lastEventId = (request: Request): number =>
  Number(/^\d{1,9}$/.exec(request.headers.get('last-event-id') ?? '')?.[0] ?? 0);

/** Server-sent events. The next batch is only asked for when the client has taken the last. */
export function eventStream(batches: AsyncGenerator<StreamEvent[]>): Response {
  const body = new ReadableStream<Uint8Array>({
    start: (controller) => controller.enqueue(Buffer.from(COMMENT)),
    async pull(controller) {
      // When the store fails the stream just ends, and the client resumes from its last event.
      const batch = await batches.next().catch(() => null);
      if (!batch || batch.done) controller.close();
      else controller.enqueue(Buffer.from(batch.value.map(frame).join('') || COMMENT));
    },
    cancel: async () => void (await batches.return(undefined)),
  });
  return new Response(body, {
    headers: {
      'content-type': 'text/event-stream',
      'cache-control': 'no-cache, no-transform',
      'x-accel-buffering': 'no',
    },
  });
}
