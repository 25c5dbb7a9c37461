// Reads a log a page at a time, because SQLite answers on the server's own thread.
import { setImmediate } from 'node:timers/promises';
import pLimit from 'p-limit';
import type { Connection } from './connection';
import { bytesOf, type EventRow } from './event-rows';

/** A page ends with the row that fills it. */
const PAGE = { rows: 500, bytes: 512 * 1024 };

type JoinedRow = { seq: number | bigint; type: string; data: string; seal: string | null; outcome: string | null };

const toEventRow = ({ seq, type, data, seal, outcome }: JoinedRow): EventRow => ({
  seq: Number(seq),
  type,
  data,
  seal: seal ?? undefined,
  outcome: outcome ?? undefined,
});

export function logPages(read: Connection['read']) {
  const inTurn = pLimit(1);

  /** Both databases know a text's `octet_length` without loading it. */
  async function page(taskId: string, afterSeq: number): Promise<{ rows: EventRow[]; isFull: boolean }> {
    const joined = await read(
      (client) => client.$queryRaw<JoinedRow[]>`
        SELECT seq, type, data, seal, outcome FROM "Event" LEFT JOIN "Evidence" USING ("taskId", seq)
        WHERE "taskId" = ${taskId} AND seq > ${afterSeq} AND seq <= (
          SELECT max(seq) FROM (
            SELECT seq, sum(bytes) OVER (ORDER BY seq) - bytes AS earlier FROM (
              SELECT seq, octet_length(data) + coalesce(octet_length(outcome), 0) AS bytes
              FROM "Event" LEFT JOIN "Evidence" USING ("taskId", seq)
              WHERE "taskId" = ${taskId} AND seq > ${afterSeq} ORDER BY seq LIMIT ${PAGE.rows}
            ) AS sizes
          ) AS totals WHERE earlier < ${PAGE.bytes}
        ) ORDER BY seq`,
    );
    const rows = joined.map(toEventRow);
    const isFull = rows.length === PAGE.rows || rows.reduce((sum, row) => sum + bytesOf(row), 0) >= PAGE.bytes;
    // However many read long logs, they get one page in a turn of the event loop between them.
    if (isFull) await inTurn(() => setImmediate());
    return { rows, isFull };
  }

  async function* pages(taskId: string, afterSeq = 0): AsyncGenerator<EventRow[]> {
    for (let seq = afterSeq; ;) {
      const { rows, isFull } = await page(taskId, seq);
      yield rows;
      if (!isFull) return;
      seq = rows.at(-1)!.seq;
    }
  }

  return {
    page,
    pages,

    async read(taskId: string, afterSeq = 0): Promise<EventRow[]> {
      const rows: EventRow[] = [];
      for await (const next of pages(taskId, afterSeq)) rows.push(...next);
      return rows;
    },

    /** In bytes, as `bytesOf` counts them. */
    async sizeOf(taskId: string): Promise<number> {
      const [total] = await read(
        (client) => client.$queryRaw<{ bytes: number | bigint | null }[]>`
          SELECT sum(octet_length(data) + coalesce(octet_length(outcome), 0)) AS bytes
          FROM "Event" LEFT JOIN "Evidence" USING ("taskId", seq) WHERE "taskId" = ${taskId}`,
      );
      return Number(total?.bytes ?? 0);
    },
  };
}
