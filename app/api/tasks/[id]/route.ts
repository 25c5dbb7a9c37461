import { jsonDownload } from '@/lib/http/downloads';
import { noContent, route } from '@/lib/http/route';

export const GET = route(async ({ request, params, runtime }) =>
  jsonDownload(request, await runtime.records.json(params.id, request.signal)),
);

export const DELETE = route(({ params, runtime }) => runtime.tasks.delete(params.id).then(noContent));
