import { submitQuerySchema, taskRequestSchema } from '@/lib/api/task-request';
import { taskQuerySchema } from '@/lib/contract/history';
import { readJson, readQuery } from '@/lib/http/input';
import { json, route } from '@/lib/http/route';

export const GET = route(async ({ request, runtime }) =>
  json(await runtime.tasks.list(readQuery(request, taskQuerySchema))),
);

export const POST = route(async ({ request, runtime }) => {
  const { wait } = readQuery(request, submitQuerySchema);
  const body = await readJson(request, taskRequestSchema);
  const task = await runtime.tasks.submit(body, request.headers.get('idempotency-key') ?? undefined);
  return wait ? json(await runtime.tasks.ended(task.id, request.signal)) : json(task, 202);
});
