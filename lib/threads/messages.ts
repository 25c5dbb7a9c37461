// What passes between the server and a thread. An error loses its class on the way, so it travels as data.
import { isRefusal, Refusal } from '../contract/errors';
import { messageOf } from '../text/wording';

export interface JobRequest {
  name: string;
  args: unknown[];
}

export type JobReply =
  { value: unknown } | { refusal: Pick<Refusal, 'code' | 'message' | 'issues'> } | { error: string };

/** The thread's side: a handler that runs the job that a request names. */
export function serveJobs(jobs: Record<string, (...args: never) => Promise<unknown>>) {
  return async ({ name, args }: JobRequest): Promise<JobReply> => {
    try {
      return { value: await Reflect.apply(jobs[name]!, undefined, args) };
    } catch (error) {
      if (!isRefusal(error)) return { error: messageOf(error) };
      return { refusal: { code: error.code, message: error.message, issues: error.issues } };
    }
  };
}

/** The server's side: gives what the job returned, or throws what it threw. */
export function valueOf(reply: JobReply): unknown {
  if ('refusal' in reply) throw new Refusal(reply.refusal.code, reply.refusal.message, reply.refusal.issues);
  if ('error' in reply) throw new Error(reply.error);
  return reply.value;
}
