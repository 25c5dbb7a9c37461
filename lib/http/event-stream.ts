import { Refusal } from '../contract/errors';
import type { StreamEvent } from '../contract/events';
import { LIMITS } from '../contract/limits';

const frame = (event: StreamEvent) => `${'seq' in event ? `id: ${event.seq}\n` : ''}data: ${JSON.stringify(event)}\n\n`;

/** Sends the headers at once, and keeps a proxy from dropping a quiet stream. */
const COMMENT = ': open\n\n';

const HEADERS = {
  'content-type': 'text/event-stream',
  'cache-control': 'no-cache, no-transform',
  'x-accel-buffering': 'no',
};

const open = new Set<Request>();

export const lastEventId = (request: Request): number =>
  Number(/^\d{1,9}$/.exec(request.headers.get('last-event-id') ?? '')?.[0] ?? 0);

/** Server-sent events. The next batch is only asked for when the client has taken the last. */
export function eventStream(request: Request, batches: AsyncGenerator<StreamEvent[]>): Response {
  if (open.size >= LIMITS.eventStreams) {
    throw new Refusal(
      'busy',
      `${LIMITS.eventStreams} event streams are open, which is the limit. Close one, or ask for the task itself instead.`,
    );
  }
  // Nobody would read or cancel these bodies.
  if (request.method === 'HEAD' || request.signal.aborted) return new Response(null, { headers: HEADERS });

  async function end(): Promise<void> {
    open.delete(request);
    await batches.return(undefined);
  }
  open.add(request);
  request.signal.addEventListener('abort', end);
  const body = new ReadableStream<Uint8Array>({
    start: (controller) => controller.enqueue(Buffer.from(COMMENT)),
    async pull(controller) {
      // When the store fails the stream just ends, and the client resumes from its last event.
      const batch = await batches.next().catch(() => null);
      if (batch && !batch.done) return controller.enqueue(Buffer.from(batch.value.map(frame).join('') || COMMENT));
      open.delete(request);
      controller.close();
    },
    cancel: end,
  });
  return new Response(body, { headers: HEADERS });
}
