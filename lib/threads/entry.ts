// What a thread runs. It is bundled as dist/thread.mjs.
import { parentPort } from 'node:worker_threads';
import { isRefusal } from '../contract/errors';
import { messageOf } from '../text/wording';
import { JOBS, type JobReply, type JobRequest } from './jobs';

parentPort!.on('message', async ({ name, args }: JobRequest) => {
  const job = JOBS[name] as (...args: unknown[]) => Promise<unknown>;
  const reply: JobReply = await job(...args).then(
    (value) => ({ value }),
    (error: unknown) =>
      isRefusal(error)
        ? { refusal: { code: error.code, message: error.message, issues: error.issues } }
        : { error: messageOf(error) },
  );
  parentPort!.postMessage(reply);
});
