// What a thread runs. It is bundled as dist/thread.mjs.
import { parentPort } from 'node:worker_threads';
import { messageOf } from '../text/wording';
import { JOBS, type JobReply, type JobRequest } from './jobs';

parentPort!.on('message', async ({ name, args }: JobRequest) => {
  const job = JOBS[name] as (...args: unknown[]) => Promise<unknown>;
  const reply: JobReply = await job(...args).then(
    (value) => ({ value }),
    (error: unknown) => ({ error: messageOf(error) }),
  );
  parentPort!.postMessage(reply);
});
