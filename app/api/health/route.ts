import { json, publicRoute } from '@/lib/http/route';

export const GET = publicRoute(async ({ checkHealth }) => {
  await checkHealth();
  return json({ status: 'ok' });
});
