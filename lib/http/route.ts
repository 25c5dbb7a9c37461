import { isRefusal, Refusal } from '../contract/errors';
import { logError } from '../logger';
import type { Runtime } from '../runtime';
import { sharedRuntime } from './shared-runtime';

interface Call<Params> {
  request: Request;
  params: Params;
  runtime: Runtime;
}

export const json = (body: unknown, status = 200): Response =>
  Response.json(body, { status, headers: { 'cache-control': 'no-store' } });

export const noContent = (): Response => new Response(null, { status: 204 });

function errorResponse(error: unknown): Response {
  if (isRefusal(error)) return json(error.body, error.status);
  logError('request.failed', error);
  return errorResponse(new Refusal('internal_error', 'Proofrun failed to answer. The server’s log says where.'));
}

/** A route handler that gets the runtime, and whose refusals become error responses. */
export function route<Params = { id: string }>(handle: (call: Call<Params>) => Response | Promise<Response>) {
  return async (request: Request, context: { params: Promise<unknown> }): Promise<Response> => {
    try {
      return await handle({ request, params: (await context.params) as Params, runtime: sharedRuntime().runtime });
    } catch (error) {
      return errorResponse(error);
    }
  };
}
