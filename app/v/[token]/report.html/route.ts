import { reportDownload } from '@/lib/http/downloads';
import { publicRoute } from '@/lib/http/route';

export const GET = publicRoute<{ token: string }>(async ({ request, params, shared }) =>
  reportDownload(request, await shared.download(params.token, 'report', request.signal), 'proof.html'),
);
