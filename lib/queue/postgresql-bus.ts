import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import type pg from 'pg';
import { tryParseJson } from '../text/json';
import { inProcessBus, type Bus, type Notice } from './bus';

const CHANNEL = 'proofrun';
const RECONNECT_MS = 500;
/** A payload holds 8,000 bytes, and JSON may spend six on a character. */
const PIECE_CHARACTERS = 1200;

function inPieces(notice: Notice): Notice[] {
  if (notice.type !== 'answer.delta' || notice.text.length <= PIECE_CHARACTERS) return [notice];
  return Array.from({ length: Math.ceil(notice.text.length / PIECE_CHARACTERS) }, (_, piece) => {
    const start = piece * PIECE_CHARACTERS;
    return { ...notice, offset: notice.offset + start, text: notice.text.slice(start, start + PIECE_CHARACTERS) };
  });
}

/** LISTEN and NOTIFY between processes, and straight to the listeners within one. Resolves once it listens. */
export async function postgresqlBus(pool: pg.Pool): Promise<Bus & { close(): Promise<void> }> {
  const [local, self, closed] = [inProcessBus(), randomUUID(), new AbortController()];
  const outbox: string[] = [];
  let sending: Promise<void> | undefined;

  async function send(): Promise<void> {
    await setImmediate();
    // One statement at a time keeps them in order. What cannot be sent is dropped: listeners also ask the store.
    while (outbox.length)
      await pool
        .query('SELECT pg_notify($1, payload) FROM unnest($2::text[]) AS payload', [CHANNEL, outbox.splice(0)])
        .catch(() => {});
    sending = undefined;
  }

  async function listen(onListening: () => void): Promise<void> {
    const client = await pool.connect();
    try {
      client.on('notification', ({ payload = '' }) => {
        const message = tryParseJson(payload);
        if (Array.isArray(message) && message[0] !== self) local.publish(String(message[1]), message[2] as Notice);
      });
      await client.query(`LISTEN ${CHANNEL}`);
      onListening();
      await once(client, 'end', { signal: closed.signal });
    } finally {
      client.release(true);
    }
  }

  await new Promise<void>(async (onListening) => {
    while (!closed.signal.aborted)
      await listen(onListening).catch(() => sleep(RECONNECT_MS, undefined, { ref: false }));
  });

  return {
    subscribe: local.subscribe,
    publish(taskId, notice) {
      for (const piece of inPieces(notice)) outbox.push(JSON.stringify([self, taskId, piece]));
      sending ??= send();
      local.publish(taskId, notice);
    },
    async close() {
      await sending;
      closed.abort();
    },
  };
}
