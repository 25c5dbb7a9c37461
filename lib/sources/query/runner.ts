// Runs each query in a process of its own, under caps. A thread would not do: nothing stops one that is inside SQLite.
import { fork } from 'node:child_process';
import type { QueryOutput } from '../../contract/queries';
import { packagePath } from '../../installation';
import { counted } from '../../text/wording';
import { createPlaces } from '../../threads/places';
import { MAX_THREADS } from '../../threads/threads';
import type { Entry } from '../folder';
import { requireSource } from '../reader';
import type { QueryAnswer } from './answer';
import { OUT_OF_MEMORY, type QueryMessage, type QueryRequest } from './messages';

const DEFAULT_CAPS = { loadSeconds: 60, querySeconds: 15, mebibytes: 1536 };
export type QueryCaps = typeof DEFAULT_CAPS;

/** Settles only when the process is gone. */
function inProcess({ file, path }: Entry, sql: string, caps: QueryCaps, signal?: AbortSignal): Promise<QueryAnswer> {
  signal?.throwIfAborted();
  const { loadSeconds, querySeconds, mebibytes } = caps;
  const child = fork(packagePath('dist/query.mjs'), {
    // The server's environment holds its keys.
    env: {} as NodeJS.ProcessEnv,
    execArgv: [`--max-old-space-size=${mebibytes}`, '--max-semi-space-size=64'],
    stdio: ['ignore', 'pipe', 'ignore', 'ipc'],
  });

  return new Promise((resolve, reject) => {
    let ending: { answer: QueryAnswer } | { error: unknown } | undefined;
    function end(how: NonNullable<typeof ending>) {
      ending ??= how;
      child.kill('SIGKILL');
    }
    const fail = (message: string) => end({ error: new Error(message) });
    const allow = (seconds: number, who: string, remedy: string) =>
      setTimeout(fail, seconds * 1000, `${who} took longer than ${counted(seconds, 'second')}. ${remedy}`);
    const cancel = () => end({ error: signal!.reason });

    let timer = allow(loadSeconds, `Reading ${path}`, 'Split it up.');
    signal?.addEventListener('abort', cancel);
    child.on('message', (message: QueryMessage) => {
      clearTimeout(timer);
      if ('answer' in message) end(message);
      else if ('error' in message) fail(message.error);
      else timer = allow(querySeconds, 'The query', 'Look for a join with no condition, or a recursion with no end.');
    });
    child.stdout?.on('data', (said: Buffer) => {
      if (said.includes(OUT_OF_MEMORY))
        fail(`The query needs more than ${mebibytes} MiB of memory. Ask for less, or split ${path} up.`);
    });
    child.on('error', ({ code }: NodeJS.ErrnoException) => fail(`The query’s process could not be started (${code}).`));
    child.on('close', (code, killedBy) => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', cancel);
      ending ??= { error: new Error(`The query’s process ended without an answer (${killedBy ?? code}).`) };
      if ('answer' in ending) resolve(ending.answer);
      else reject(ending.error);
    });
    if (child.connected)
      child.send({ file, path, sql, watch: { serverPid: process.pid, mebibytes } } satisfies QueryRequest);
  });
}

export function createQueryRunner(caps: Partial<QueryCaps> = {}) {
  const places = createPlaces(MAX_THREADS);

  return async function query(entry: Entry, sql: string, signal?: AbortSignal): Promise<QueryOutput> {
    requireSource(entry);
    const { path, asked } = entry;
    const answer = await places.during(async () => inProcess(entry, sql, { ...DEFAULT_CAPS, ...caps }, signal), signal);
    return { path, ...(asked !== path && { link: asked }), ...answer };
  };
}
