// Each database's full-text index. Migration 0004 makes them, and the databases keep them up to date.
import { Prisma } from '../generated/sqlite/client';
import type { SearchIndex } from './find';

/** A task's number in SQLite's index is the millisecond in its id, followed by a count of so many bits. */
const COUNT_BITS = 20n;
const HIGHEST_NUMBER = 2n ** 63n - 1n;

function highestNumberBefore(cursor = ''): bigint {
  const time = /^0[\da-f]{7}-[\da-f]{4}/.exec(cursor)?.[0].replace('-', '');
  const highest = time ? ((BigInt(`0x${time}`) + 1n) << COUNT_BITS) - 1n : HIGHEST_NUMBER;
  return highest < HIGHEST_NUMBER ? highest : HIGHEST_NUMBER;
}

/** FTS5 gives its matches in order of time, so it stops at the millisecond in which the page ends. */
export const sqliteIndex: SearchIndex = ({ terms, where, cursor, count }) => {
  const phrases = terms.map(({ words, isOpen }) => `"${words.join(' ')}"${isOpen ? '*' : ''}`).join(' AND ');
  const bits = Prisma.raw(String(COUNT_BITS));
  const matches = Prisma.sql`"TaskSearch"
    CROSS JOIN "TaskNumber" ON number = "TaskSearch".rowid CROSS JOIN "Task" ON id = "taskId"
    WHERE "TaskSearch" MATCH ${phrases} AND "TaskSearch".rowid <= CAST(${String(highestNumberBefore(cursor))} AS INTEGER)
    AND ${where}`;
  const lastMillisecond = Prisma.sql`
    SELECT number >> ${bits} << ${bits} FROM ${matches} ORDER BY "TaskSearch".rowid DESC LIMIT 1 OFFSET ${count - 1}`;
  return Prisma.sql`
    SELECT id FROM ${matches} AND "TaskSearch".rowid >= coalesce((${lastMillisecond}), 0) ORDER BY id DESC LIMIT ${count}`;
};

/** Without MATERIALIZED, the planner may walk the whole table by id in the hope of filling the page early. */
export const postgresqlIndex: SearchIndex = ({ terms, where, count }) => {
  const words = terms.flatMap(({ words, isOpen }) =>
    words.map((word, at) => (isOpen && at === words.length - 1 ? `'${word}':*` : `'${word}'`)),
  );
  return Prisma.sql`
    WITH matches AS MATERIALIZED (
      SELECT id FROM "Task" WHERE search_words("searchText") @@ ${`(${words.join(' & ')}) | '-too-long'`}::tsquery AND ${where})
    SELECT id FROM matches ORDER BY id DESC LIMIT ${count}`;
};
