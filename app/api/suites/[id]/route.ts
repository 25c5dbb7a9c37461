import { json, route } from '@/lib/http/route';

export const GET = route(async ({ params, runtime }) => json(await runtime.suites.get(params.id)));
