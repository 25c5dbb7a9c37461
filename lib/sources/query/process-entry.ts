// The process that answers one query, and is then killed. It is bundled as dist/query.mjs.
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { Worker } from 'node:worker_threads';
import { messageOf } from '../../text/wording';
import { unreadable } from '../folder';
import { Unreadable } from '../formats/extracted';
import { answerQuery } from './answer';
import type { QueryMessage, QueryRequest } from './messages';

const send = (message: QueryMessage) => new Promise<void>((sent) => process.send!(message, () => sent()));

const [{ file, path, sql, watch }] = (await once(process, 'message')) as [QueryRequest];
const watchdog = new Worker(new URL('query-watchdog.mjs', import.meta.url), { workerData: watch });
await once(watchdog, 'message');

try {
  const bytes = await readFile(file).catch(unreadable(path));
  await send({ answer: await answerQuery({ path, bytes }, sql, () => send({ loaded: true })) });
} catch (error) {
  await send({ error: error instanceof Unreadable ? `${path} ${error.message}` : messageOf(error) });
}
