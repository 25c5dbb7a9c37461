import { attachment, publicRoute } from '@/lib/http/route';

export const GET = publicRoute<{ token: string }>(async ({ params, shared }) =>
  attachment(await shared.report(params.token), 'proof.html', 'text/html'),
);
