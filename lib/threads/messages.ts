// What passes between the server and a thread. An error loses its class on the way, so it travels as data.
import { isRefusal, Refusal } from '../contract/errors';
import { messageOf } from '../text/wording';

export interface JobRequest {
  name: string;
  args: unknown[];
}

export type JobReply =
  { value: unknown } | { refusal: Pick<Refusal, 'code' | 'message' | 'issues'> } | { error: string };

async function moving(value: ArrayBuffer): Promise<JobReply> {
  const { move, transferableSymbol, valueSymbol } = await import('piscina');
  // Piscina unwraps this before it sends it. Its types do not tie these symbols to its interface.
  return move({ [transferableSymbol]: [value], [valueSymbol]: { value } } as never) as unknown as JobReply;
}

/** The thread's side: a handler that runs the job that a request names. */
export function serveJobs(jobs: Record<string, (...args: never) => Promise<unknown>>) {
  return async ({ name, args }: JobRequest): Promise<JobReply> => {
    try {
      const value: unknown = await Reflect.apply(jobs[name]!, undefined, args);
      return value instanceof ArrayBuffer ? await moving(value) : { value };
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
