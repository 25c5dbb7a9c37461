// A thread of a query's process, bundled as dist/query-watchdog.mjs. While SQLite works, the main thread sees nothing.
import { writeSync } from 'node:fs';
import { parentPort, workerData } from 'node:worker_threads';
import { OUT_OF_MEMORY, type Watch } from './messages';

const WATCH_MS = 20;
const STANDARD_OUTPUT = 1;

const { serverPid, mebibytes } = workerData as Watch;

const endProcess = () => process.kill(process.pid, 'SIGKILL');

setInterval(() => {
  // An orphan gets another parent. On Windows it does not, but there it is ended with its parent.
  if (process.ppid !== serverPid) endProcess();
  if (process.memoryUsage.rss() <= mebibytes * 2 ** 20) return;
  try {
    writeSync(STANDARD_OUTPUT, OUT_OF_MEMORY);
  } finally {
    endProcess();
  }
}, WATCH_MS);

parentPort!.postMessage('watching');
