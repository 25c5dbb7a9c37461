import { proofQuerySchema } from '@/lib/contract/receipt';
import { readQuery } from '@/lib/http/input';
import { json, route } from '@/lib/http/route';

export const GET = route(async ({ request, params, runtime }) =>
  json(await runtime.receipts.receipt(params.id, readQuery(request, proofQuerySchema).detail)),
);
