import { jsonDownload } from '@/lib/http/downloads';
import { publicRoute } from '@/lib/http/route';

export const GET = publicRoute<{ token: string }>(async ({ request, params, shared }) =>
  jsonDownload(request, await shared.download(params.token, 'receipt', request.signal)),
);
