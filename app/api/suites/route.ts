import { LIMITS } from '@/lib/contract/limits';
import { suiteQuerySchema, suiteRequestSchema } from '@/lib/contract/suites';
import { readJson, readQuery } from '@/lib/http/input';
import { json, route } from '@/lib/http/route';

export const GET = route(async ({ request, runtime }) =>
  json(await runtime.suites.list(readQuery(request, suiteQuerySchema))),
);

export const POST = route(async ({ request, runtime }) =>
  json(await runtime.suites.submit(await readJson(request, suiteRequestSchema, LIMITS.suiteBytes)), 202),
);
