import { json, noContent, route } from '@/lib/http/route';

export const GET = route(async ({ params, runtime }) => json(await runtime.tasks.get(params.id)));

export const DELETE = route(({ params, runtime }) => runtime.tasks.delete(params.id).then(noContent));
