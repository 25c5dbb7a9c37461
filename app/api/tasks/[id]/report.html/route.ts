import { proofQuerySchema } from '@/lib/contract/receipt';
import { readQuery } from '@/lib/http/input';
import { attachment, route } from '@/lib/http/route';

export const GET = route(async ({ request, params, runtime }) => {
  const report = await runtime.receipts.report(params.id, readQuery(request, proofQuerySchema).detail);
  return attachment(report, `proof-${params.id}.html`, 'text/html');
});
