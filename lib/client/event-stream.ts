import { createParser } from 'eventsource-parser';
import type { StreamEvent } from '../contract/events';
import { request } from './api';

interface Reading {
  afterSeq: number;
  signal: AbortSignal;
  onEvent(event: StreamEvent): void;
  /** Hangs up this long after connecting, at the next gap between events. */
  forMs?: number;
}

/** Reads a task's stream until the server closes it. */
export async function readEvents(id: string, { afterSeq, signal, onEvent, forMs }: Reading): Promise<void> {
  const response = await request(`/api/tasks/${id}/events`, { signal, headers: { 'last-event-id': String(afterSeq) } });
  const reader = response.body!.pipeThrough(new TextDecoderStream()).getReader();
  const parser = createParser({ onEvent: ({ data }) => onEvent(JSON.parse(data)) });
  let [isDue, isAtGap] = [false, true];
  const hangUpIfDue = () => isDue && isAtGap && void reader.cancel().catch(() => {});
  const timer = forMs && setTimeout(() => (isDue = true) && hangUpIfDue(), forMs);
  try {
    for (let chunk; !(chunk = await reader.read()).done; hangUpIfDue()) {
      parser.feed(chunk.value);
      isAtGap = chunk.value.endsWith('\n\n');
    }
  } finally {
    clearTimeout(timer);
  }
}

const STREAM_SLOTS = ['stream-1', 'stream-2', 'stream-3'];
const GLANCE_MS = 200;

/**
 * A browser opens six connections to a host, across all its tabs. So only three tabs hold a stream open;
 * the others glance at theirs, and come back.
 */
export async function readEventsPolitely(id: string, reading: Reading): Promise<void> {
  for (const slot of 'locks' in navigator ? STREAM_SLOTS : []) {
    const held = await navigator.locks.request(
      slot,
      { ifAvailable: true },
      (lock) => lock && readEvents(id, reading).then(() => true),
    );
    if (held) return;
  }
  await readEvents(id, { ...reading, forMs: GLANCE_MS });
}
