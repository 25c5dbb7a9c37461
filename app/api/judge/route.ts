import { json, route } from '@/lib/http/route';

export const GET = route(async ({ runtime }) => json(await runtime.builtinJudge.status()));
