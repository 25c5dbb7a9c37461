import { json, publicRoute } from '@/lib/http/route';

export const GET = publicRoute<{ token: string }>(async ({ params, shared }) =>
  json(await shared.receipt(params.token)),
);
