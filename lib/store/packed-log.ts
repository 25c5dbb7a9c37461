// A log as bytes, which move to a thread without being copied. Each buffer is one page of rows.
import { deserialize, serialize } from 'node:v8';
import type { EventRow } from './event-rows';

export type PackedLog = ArrayBuffer[];

export async function packLog(pages: AsyncIterable<EventRow[]>): Promise<PackedLog> {
  const log: PackedLog = [];
  for await (const rows of pages) log.push(new Uint8Array(serialize(rows)).buffer);
  return log;
}

export function* rowsOf(log: PackedLog): Generator<EventRow> {
  for (const page of log) yield* deserialize(new Uint8Array(page)) as EventRow[];
}
